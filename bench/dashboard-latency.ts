import { median } from '@/lib/common/norm';
import { MS_PER_DAY } from '@/lib/protocol/day';
import { schedulerFor } from '@/lib/server/jobs';
import { createRuntime } from '@/lib/server/runtime';
import { readSettings } from '@/lib/server/settings';
import { countInBulk } from '@/lib/sites/intake/bulk';
import { requireSite } from '@/lib/sites/store/records';
import { percentile99, withRig, type Rig } from './intake-rig';
import { HISTORY_DAYS, openDashboard } from './dashboard-reader';
import type { BenchLine, BenchOptions, Finding } from './line';
import { viewsOf } from './year-of-views';

const MOST_TIMES = 3;

/** Gives the site 12 months of views, and runs the jobs that would have rolled them up meanwhile. */
async function addHistory({ server, site }: Rig, views: number): Promise<void> {
  await server.stop();
  const runtime = await createRuntime(readSettings(server.env));
  const today = Math.floor(Date.now() / MS_PER_DAY);
  const history = viewsOf({ from: today - HISTORY_DAYS, to: today - 1 }, Math.ceil(views / HISTORY_DAYS));
  await countInBulk(runtime.db, await requireSite(runtime.db, site.id), history, Date.now());
  await runtime.db.prisma.jobLease.deleteMany();
  await schedulerFor(runtime).runDue();
  await runtime.close();
  await server.restart();
}

async function measure(rig: Rig, { quick }: BenchOptions): Promise<Finding[]> {
  const [rounds, seconds] = quick ? [1, 1] : [3, 5];
  const reload = await openDashboard(rig);
  await Promise.all([rig.load(seconds), reload()]);
  const alone: number[] = [];
  const beside: number[] = [];
  let reloads = 0;
  for (let round = 1; round <= rounds; round++) {
    alone.push(percentile99(await rig.load(seconds)));
    let isLoading = true;
    const reloading = async (): Promise<void> => {
      for (; isLoading; reloads++) await reload();
    };
    const [tally] = await Promise.all([rig.load(seconds).finally(() => (isLoading = false)), reloading()]);
    beside.push(percentile99(tally));
    console.error(`  round ${round}: p99 ${alone.at(-1)?.toFixed(1)} ms alone, ${beside.at(-1)?.toFixed(1)} ms beside`);
  }
  const times = median(beside) / median(alone);
  return [
    {
      work: 'Intake p99 while a 12-month dashboard reloads in a loop',
      measured: `${median(beside).toFixed(1)} ms, with ${reloads} reloads in ${rounds * seconds} s`,
      baseline: `${median(alone).toFixed(1)} ms without`,
      result: `${times.toFixed(2)} times`,
      target: `at most ${MOST_TIMES} times`,
      holds: times <= MOST_TIMES,
    },
  ];
}

export const lines: BenchLine[] = [
  {
    name: 'dashboard-latency',
    run: (options) =>
      withRig(
        {},
        (rig) => measure(rig, options),
        (rig) => addHistory(rig, options.quick ? 20_000 : 1_000_000),
      ),
  },
];
