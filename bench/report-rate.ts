import { fork } from 'node:child_process';
import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { median } from '@/lib/common/norm';
import { startPostgresql } from '@/scripts/services';
import { CONNECTIONS, withRig, type Rig } from './intake-rig';
import type { BenchLine, BenchOptions, Finding } from './line';

/** The two take turns, so that a slow spell of the machine falls on both. */
async function compareWithBare(rig: Rig, name: string, least: number, { quick }: BenchOptions): Promise<Finding[]> {
  const [rounds, seconds] = quick ? [1, 1] : [5, 3];
  const bareServer = fork(new URL('./bare-server.mjs', import.meta.url), { execArgv: [] });
  const [{ port: barePort }] = (await once(bareServer, 'message')) as [AddressInfo];
  const rate = (port?: number): Promise<number> =>
    rig.load(seconds, port).then((tally) => Math.round(tally.acknowledged / tally.seconds));
  const bare: number[] = [];
  const footfall: number[] = [];
  try {
    for (let round = 0; round <= rounds; round++) {
      const rates = [await rate(barePort), await rate()] as const;
      console.error(`  ${round ? `round ${round}` : 'warm-up'}: bare ${rates[0]}/s, Footfall ${rates[1]}/s`);
      if (round) bare.push(rates[0]);
      if (round) footfall.push(rates[1]);
    }
  } finally {
    bareServer.kill();
  }
  const share = median(footfall) / median(bare);
  return [
    {
      work: `Reports on ${CONNECTIONS} connections, ${name}`,
      measured: `${median(footfall).toLocaleString('en')}/s`,
      baseline: `${median(bare).toLocaleString('en')}/s, bare node:http`,
      result: `${Math.floor(share * 100)}%`,
      target: `at least ${least * 100}%`,
      holds: share >= least,
    },
  ];
}

export const lines: BenchLine[] = [
  {
    name: 'reports-sqlite',
    run: (options) => withRig({}, (rig) => compareWithBare(rig, 'SQLite', 0.4, options)),
  },
  {
    name: 'reports-postgresql',
    async run(options) {
      const postgresql = await startPostgresql();
      return withRig({ DATABASE_URL: postgresql.url }, (rig) =>
        compareWithBare(rig, 'PostgreSQL', 0.25, options),
      ).finally(() => postgresql.dispose());
    },
  },
];
