import { median } from '@/lib/common/norm';
import { residentMb, withRig, type Rig } from './intake-rig';
import { openDashboard } from './dashboard-reader';
import type { BenchLine, BenchOptions, Finding } from './line';

const MOST_MB = 300;
/** "Level": the last third of the run is at most this much above the middle third. The first is warm-up. */
const MOST_GROWTH = 0.05;

async function measure(rig: Rig, { quick }: BenchOptions): Promise<Finding[]> {
  const seconds = quick ? 3 : 60;
  // A server in use has Next's pages in memory too.
  await (
    await openDashboard(rig)
  )();
  const idle = await residentMb(rig.server.pid());
  const sampling: Promise<number>[] = [];
  const timer = setInterval(() => sampling.push(residentMb(rig.server.pid())), 500);
  await rig.load(seconds).finally(() => clearInterval(timer));
  const samples = await Promise.all(sampling);
  const third = Math.floor(samples.length / 3);
  const growth = median(samples.slice(-third)) / median(samples.slice(third, -third)) - 1;
  const peak = Math.max(...samples);
  console.error(`  MB every 5 s: ${samples.flatMap((mb, index) => (index % 10 ? [] : Math.round(mb))).join(' ')}`);
  return [
    {
      work: `Memory under that load for ${seconds} s`,
      measured: `${Math.round(peak)} MB at most`,
      baseline: `${Math.round(idle)} MB before it`,
      result: `${growth < 0 ? '' : '+'}${(growth * 100).toFixed(1)}% from the middle third to the last`,
      target: `at most ${MOST_MB} MB, and level`,
      holds: peak <= MOST_MB && growth <= MOST_GROWTH,
    },
  ];
}

export const lines: BenchLine[] = [{ name: 'memory', run: (options) => withRig({}, (rig) => measure(rig, options)) }];
