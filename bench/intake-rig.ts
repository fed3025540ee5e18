/** A built server with sites that measure everything, and the load that the intake's lines put on it. */
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { chunksOf } from '@/lib/common/lists';
import { AUTO_EVENTS, LABELS } from '@/lib/sites/model/site';
import { startLoad, type LoadOptions, type LoadResult } from '@/tests/support/load';
import { startServer, type TestServer } from '@/tests/support/server';
import { storedViews } from '@/tests/support/stored-views';
import { isReport, reportRequests, type BenchSite } from './traffic';

export const CONNECTIONS = 64;
const LONGEST_TRICKLE_SECONDS = 600;

const AS_NPM_START = { MALLOC_ARENA_MAX: '1', NODE_OPTIONS: '--v8-pool-size=1' };

const EVERYTHING_ON = {
  publicCounts: true,
  learnPaths: true,
  labels: LABELS,
  autoEvents: AUTO_EVENTS,
  measureReading: true,
  measureVitals: true,
  arrivalDays: 7,
};

export interface Rig {
  server: TestServer;
  site: BenchSite;
  addSites(count: number): Promise<BenchSite[]>;
  /** Sends the site's reports, unless `options` say otherwise. Throws unless every request is answered 200. */
  load(seconds: number, options?: Partial<LoadOptions> & { end?: Promise<unknown> }): Promise<LoadResult>;
  /** About 100 reports a second, one at a time, until `end` settles. */
  trickle(end: Promise<unknown>): Promise<LoadResult>;
}

/** `prepare` may add history. Throws afterwards unless the stored views grew by exactly those acknowledged. */
export async function withRig<Result>(
  env: Record<string, string>,
  work: (rig: Rig) => Promise<Result>,
  prepare?: (rig: Rig) => Promise<void>,
): Promise<Result> {
  // The limiter does its work, but one address stands for every visitor.
  const server = await startServer({ env: { FOOTFALL_RATE_LIMIT: '1000000000', ...AS_NPM_START, ...env } });
  try {
    let siteCount = 0;
    const addSite = (domain: string): Promise<BenchSite> => server.api.post('/sites', { domain, ...EVERYTHING_ON });
    const site = await addSite('example.com');
    const siteReports = reportRequests([site]);
    let acknowledged = 0;
    const rig: Rig = {
      server,
      site,
      async addSites(count) {
        const domains = Array.from({ length: count }, () => `site${++siteCount}.example.com`);
        const sites: BenchSite[] = [];
        for (const some of chunksOf(domains, 5)) sites.push(...(await Promise.all(some.map(addSite))));
        return sites;
      },
      async load(maxSeconds, { port = server.port, next = siteReports, end, ...options } = {}) {
        let reports = 0;
        function countedNext(): Buffer {
          const request = next();
          if (isReport(request)) reports++;
          return request;
        }
        const load = startLoad({ port, connections: CONNECTIONS, maxSeconds, next: countedNext, ...options });
        end?.then(load.stop, load.stop);
        const tally = await load.finished;
        if (port === server.port) acknowledged += reports;
        if (tally.acknowledged === tally.sent) return tally;
        throw new Error(`Of ${tally.sent} requests ${tally.acknowledged} were acknowledged: ${[...tally.failures][0]}`);
      },
      trickle: (end) => rig.load(LONGEST_TRICKLE_SECONDS, { connections: 1, pauseMs: 8, end }),
    };
    await prepare?.(rig);
    const before = await storedViews(server.env);
    const result = await work(rig);
    const stored = (await storedViews(server.env)) - before;
    if (stored !== acknowledged) throw new Error(`${acknowledged} reports were acknowledged and ${stored} stored`);
    console.error(`  ${stored} reports acknowledged and stored`);
    return result;
  } finally {
    await server.close();
  }
}

export async function residentMb(pid: number): Promise<number> {
  const { stdout } = await promisify(execFile)('ps', ['-o', 'rss=', '-p', String(pid)]);
  return (Number(stdout) * 1_024) / 1e6;
}

export function percentile99({ latenciesMs }: LoadResult): number {
  return Float64Array.from(latenciesMs).sort()[Math.floor(latenciesMs.length * 0.99)] ?? NaN;
}
