/** How long callers wait while a store fails. The fault tests check what they are told, and that nothing is lost. */
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import Sqlite from 'better-sqlite3';
import pg from 'pg';
import { startPostgresql, startRedis, type Service } from '@/scripts/services';
import { faultyLink } from '@/tests/support/faulty-link';
import { rawPost, startLoad } from '@/tests/support/load';
import { startServer, type TestServer } from '@/tests/support/server';
import { storedViews } from '@/tests/support/stored-views';
import { openDashboard } from './dashboard-reader';
import type { BenchLine, Finding } from './line';
import { reportRequests } from './traffic';

const MOST_WAIT_MS = 5_000;
const CONNECTIONS = 16;

interface Outage {
  name: string;
  env: Record<string, string>;
  /** Causes the fault, and resolves to what mends it. */
  cause(server: TestServer): Promise<() => unknown>;
  close?(): void;
}

/** Resolves to the longest that `read` took, whether it succeeded or not. */
async function slowestOf(read: () => Promise<unknown>, seconds: number): Promise<number> {
  let slowest = 0;
  for (const end = performance.now() + seconds * 1_000; performance.now() < end; await sleep(100)) {
    const started = performance.now();
    await read().catch(() => {});
    slowest = Math.max(slowest, performance.now() - started);
  }
  return slowest;
}

async function measure({ name, env, cause }: Outage, seconds: number): Promise<Finding> {
  const server = await startServer({ env: { FOOTFALL_RATE_LIMIT: '0', ...env } });
  try {
    const site = await server.api.post('/sites', { domain: 'example.com' });
    const bot = await server.api.post('/bots', { id: 'busy_bot' });
    const readPage = await openDashboard({ server, site });
    await readPage();
    let id = 0;
    const nextEvent = (): Buffer => {
      const event = JSON.stringify({ id: String(++id), user: id });
      return rawPost(`/api/v1/bots/${bot.id}/events`, { authorization: `Bearer ${bot.key}` }, event);
    };
    const load = { port: server.port, connections: CONNECTIONS, maxSeconds: seconds + 2, pauseMs: 20 };
    const loads = [reportRequests([site]), nextEvent].map((next) => startLoad({ ...load, next }));

    await sleep(1_000);
    const mend = await cause(server);
    const readWaits = await Promise.all([readPage, () => server.api.get('/sites')].map((r) => slowestOf(r, seconds)));
    await mend();

    const tallies = await Promise.all(loads.map(({ finished }) => finished));
    if (!tallies.some(({ statuses }) => statuses[503])) throw new Error(`Nothing was refused while ${name}`);
    if (tallies.some(({ sent, latenciesMs }) => latenciesMs.length < sent)) throw new Error('A request got no reply');
    if ((await storedViews(server.env)) < (tallies[0]?.acknowledged ?? 0)) throw new Error('A report was lost');
    const slowest = [...readWaits, ...tallies.flatMap(({ latenciesMs }) => latenciesMs)].reduce((a, b) =>
      Math.max(a, b),
    );
    return {
      work: `Slowest reply while ${name}`,
      measured: `${(slowest / 1_000).toFixed(1)} s`,
      baseline: '',
      result: '',
      target: `under ${MOST_WAIT_MS / 1_000} s`,
      holds: slowest < MOST_WAIT_MS,
    };
  } finally {
    await server.close();
  }
}

const lockedFile: Outage = {
  name: 'the SQLite file is locked',
  env: {},
  async cause({ dataDir }) {
    const other = new Sqlite(join(dataDir, 'footfall.db'), { timeout: 60_000 }).exec('BEGIN EXCLUSIVE');
    return () => other.close();
  },
};

function lockedTables({ url }: Service): Outage {
  return {
    name: 'PostgreSQL’s tables are locked',
    env: { DATABASE_URL: url },
    async cause() {
      const other = new pg.Client(url);
      await other.connect();
      await other.query('BEGIN; LOCK TABLE "SiteTotal", "Bot" IN EXCLUSIVE MODE');
      return () => other.end();
    },
  };
}

function stopped(store: string, variable: string): (service: Service) => Outage {
  return (service) => ({
    name: `${store} is stopped`,
    env: { [variable]: service.url },
    cause: () => service.stop().then(() => service.start),
  });
}

function hanging(store: string, variable: string): (service: Service) => Promise<Outage> {
  return async ({ url }) => {
    const link = await faultyLink(url);
    return {
      name: `${store} hangs`,
      env: { [variable]: link.url },
      async cause() {
        link.fallSilent();
        return link.mend;
      },
      close: link.close,
    };
  };
}

const SERVER_OUTAGES: [() => Promise<Service>, (service: Service) => Outage | Promise<Outage>][] = [
  [startPostgresql, stopped('PostgreSQL', 'DATABASE_URL')],
  [startPostgresql, hanging('PostgreSQL', 'DATABASE_URL')],
  [startPostgresql, lockedTables],
  [startRedis, stopped('Redis', 'REDIS_URL')],
  [startRedis, hanging('Redis', 'REDIS_URL')],
];

export const lines: BenchLine[] = [
  {
    name: 'outages',
    async run({ quick }) {
      const seconds = quick ? 6 : 12;
      const findings = [await measure(lockedFile, seconds)];
      for (const [start, outageOf] of SERVER_OUTAGES) {
        const service = await start();
        const outage = await outageOf(service);
        findings.push(await measure(outage, seconds).finally(() => Promise.all([outage.close?.(), service.dispose()])));
      }
      return findings;
    },
  },
];
