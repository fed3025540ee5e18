import { fork } from 'node:child_process';
import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { MS_PER_MINUTE } from '@/lib/common/clock';
import { median } from '@/lib/common/norm';
import { openDatabase } from '@/lib/server/open-database';
import { readSettings } from '@/lib/server/settings';
import { foldBacklogs } from '@/lib/sites/store/backlog';
import type { DistantLink } from '@/tests/support/distant-link';
import type { LoadOptions } from '@/tests/support/load';
import { storedViews } from '@/tests/support/stored-views';
import { CONNECTIONS, residentMb, withRig, type Rig } from './intake-rig';
import type { BenchLine, BenchOptions, Finding } from './line';
import { withDistantPostgresql, withPostgresql } from './stores';
import { everyKindOfRequest, reportRequests, type BenchSite } from './traffic';

const DISTANCE_MS = 5;
const LEAST_DISTANT_RATE = 1_682;

type Loads = Record<string, Partial<LoadOptions>>;

const perSecond = (rate: number): string => `${rate.toLocaleString('en')}/s`;
const percent = (share: number): string => `${Math.floor(share * 100)}%`;

/** Measures one round of a load, in requests a second. */
type Round = (options: Partial<LoadOptions>) => Promise<number>;

/** It ends only when the backlog that it left is folded, so that no work goes untimed. */
function shortRound(rig: Rig, { quick }: BenchOptions): Round {
  return async (options) => {
    const db = await openDatabase(readSettings(rig.server.env));
    try {
      const started = performance.now();
      const { acknowledged } = await rig.load(quick ? 1 : 3, options);
      await foldBacklogs(db);
      return (acknowledged * 1_000) / (performance.now() - started);
    } finally {
      await db.close();
    }
  };
}

/**
 * A job folds the backlogs of many sites each minute: one minute goes untimed, and the next has its folds in it. Those of
 * one site fall due by size, every few seconds.
 */
function steadyRound(rig: Rig, { quick }: BenchOptions, ofOneSite: Partial<LoadOptions>): Round {
  return async (options) => {
    const seconds = quick ? 1 : options === ofOneSite ? 10 : MS_PER_MINUTE / 1_000;
    await rig.load(seconds, options);
    const tally = await rig.load(seconds, options);
    await storedViews(rig.server.env);
    return tally.acknowledged / tally.seconds;
  };
}

/** The median rate of each load. They take turns, so that a slow spell of the machine falls on all. */
async function ratesOf<Named extends Loads>(
  loads: Named,
  round: Round,
  rounds: number,
): Promise<Record<keyof Named, number>> {
  const all = Object.entries(loads).map(([name, options]) => ({ name, options, rates: [] as number[] }));
  for (let count = 1; count <= rounds; count++) {
    for (const { options, rates } of all) rates.push(Math.round(await round(options)));
    console.error(`  round ${count}: ${all.map(({ name, rates }) => `${name} ${rates.at(-1)}/s`).join(', ')}`);
  }
  return Object.fromEntries(all.map(({ name, rates }) => [name, median(rates)])) as Record<keyof Named, number>;
}

async function warmRatesOf<Named extends Loads>(
  rig: Rig,
  loads: Named,
  options: BenchOptions,
): Promise<Record<keyof Named, number>> {
  const round = shortRound(rig, options);
  for (const load of Object.values(loads)) await round(load);
  return ratesOf(loads, round, options.quick ? 1 : 5);
}

async function compareWithBare(rig: Rig, name: string, least: number, options: BenchOptions): Promise<Finding[]> {
  const bareServer = fork(new URL('./bare-server.mjs', import.meta.url), { execArgv: [] });
  const [{ port }] = (await once(bareServer, 'message')) as [AddressInfo];
  const loads = { bare: { port }, reports: {}, everyKind: { next: everyKindOfRequest([rig.site]) } };
  const { bare, reports, everyKind } = await warmRatesOf(rig, loads, options).finally(() => bareServer.kill());
  const against = (rate: number): Pick<Finding, 'measured' | 'baseline' | 'result'> => ({
    measured: perSecond(rate),
    baseline: `${perSecond(bare)}, bare node:http`,
    result: percent(rate / bare),
  });
  return [
    {
      work: `Reports on ${CONNECTIONS} connections, ${name}`,
      ...against(reports),
      target: `at least ${Math.round(least * 100)}%`,
      holds: reports / bare >= least,
    },
    { work: `Messages of every kind, ${name}`, ...against(everyKind), target: 'none', holds: true },
  ];
}

interface Spread {
  name: string;
  work: string;
  requestsFor(sites: readonly BenchSite[]): () => Buffer;
  rounds: number;
  /** Of one site's rate, where there is a target. */
  leastShare?: number;
}

const SPREADS: Spread[] = [
  { name: 'reports-many-sites', work: 'Reports spread', requestsFor: reportRequests, rounds: 3, leastShare: 0.6 },
  {
    name: 'reports-many-pages',
    work: 'Reports for 1,000 pages a site,',
    requestsFor: (sites) => reportRequests(sites, true),
    rounds: 3,
  },
  { name: 'messages-many-sites', work: 'Messages of every kind', requestsFor: everyKindOfRequest, rounds: 1 },
];

async function compareWithOneSite(rig: Rig, spread: Spread, options: BenchOptions): Promise<Finding[]> {
  const { work, requestsFor, rounds, leastShare } = spread;
  const sites = await rig.addSites(options.quick ? 50 : 500);
  const loadOf = (some: BenchSite[]): Partial<LoadOptions> => ({ next: requestsFor(some) });
  const loads = { one: loadOf([rig.site]), some: loadOf(sites.slice(0, 50)), all: loadOf(sites) };
  const { one, some, all } = await ratesOf(loads, steadyRound(rig, options, loads.one), options.quick ? 1 : rounds);
  const findingFor = (count: number, rate: number): Finding => ({
    work: `${work} over ${count} sites, SQLite`,
    measured: perSecond(rate),
    baseline: `${perSecond(one)} for one site`,
    result: percent(rate / one),
    target: leastShare ? `at least ${percent(leastShare)}` : 'none',
    holds: rate / one >= (leastShare ?? 0),
  });
  console.error(`  ${Math.round(await residentMb(rig.server.pid()))} MB resident afterwards`);
  return [findingFor(50, some), findingFor(sites.length, all)];
}

async function measureDistant(rig: Rig, link: DistantLink, options: BenchOptions): Promise<Finding[]> {
  const loads = { reports: {}, everyKind: { next: everyKindOfRequest(await rig.addSites(50)) } };
  const { reports, everyKind } = await warmRatesOf(rig, loads, options);
  let loneReports = 0;
  const lone = await link.cost(async () => {
    loneReports = (await rig.load(1, { connections: 1 })).sent;
  });
  const where = `with PostgreSQL ${DISTANCE_MS} ms away`;
  return [
    {
      work: `Reports ${where}`,
      measured: perSecond(reports),
      baseline: '',
      result: `${(lone.roundTrips / loneReports).toFixed(1)} round trips a commit`,
      target: `at least ${perSecond(LEAST_DISTANT_RATE)}`,
      holds: reports >= LEAST_DISTANT_RATE,
    },
    {
      work: `Messages of every kind for 50 sites, ${where}`,
      measured: perSecond(everyKind),
      baseline: '',
      result: '',
      target: 'none',
      holds: true,
    },
  ];
}

export const lines: BenchLine[] = [
  { name: 'reports-sqlite', run: (options) => withRig({}, (rig) => compareWithBare(rig, 'SQLite', 0.55, options)) },
  {
    name: 'reports-postgresql',
    run: (options) =>
      withPostgresql((url) =>
        withRig({ DATABASE_URL: url }, (rig) => compareWithBare(rig, 'PostgreSQL', 0.35, options)),
      ),
  },
  ...SPREADS.map((spread): BenchLine => ({
    name: spread.name,
    run: (options) => withRig({}, (rig) => compareWithOneSite(rig, spread, options)),
  })),
  {
    name: 'reports-distant',
    run: (options) =>
      withDistantPostgresql(DISTANCE_MS, (link) =>
        withRig({ DATABASE_URL: link.url }, (rig) => measureDistant(rig, link, options)),
      ),
  },
];
