/** A built server with one site, and the load that the intake's lines put on it. */
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { startLoad, type LoadResult } from '@/tests/support/load';
import { startServer, type TestServer } from '@/tests/support/server';
import { storedViews } from '@/tests/support/stored-views';
import { reportRequests } from './traffic';

export const CONNECTIONS = 64;

export interface Rig {
  server: TestServer;
  site: { id: string; domain: string };
  /** Loads Footfall, or the same requests on another port. Throws unless every request is answered 200. */
  load(seconds: number, port?: number): Promise<LoadResult>;
}

/** `prepare` may add history. Throws afterwards unless the stored views grew by exactly those acknowledged. */
export async function withRig<Result>(
  env: Record<string, string>,
  work: (rig: Rig) => Promise<Result>,
  prepare?: (rig: Rig) => Promise<void>,
): Promise<Result> {
  // The limiter does its work, but one address stands for every visitor.
  const server = await startServer({ env: { FOOTFALL_RATE_LIMIT: '1000000000', ...env } });
  try {
    const site = await server.api.post('/sites', { domain: 'example.com', publicCounts: true });
    const next = reportRequests(site);
    let acknowledged = 0;
    const rig: Rig = {
      server,
      site,
      async load(maxSeconds, port = server.port) {
        const tally = await startLoad({ port, connections: CONNECTIONS, maxSeconds, next }).finished;
        if (port === server.port) acknowledged += tally.acknowledged;
        if (tally.acknowledged === tally.sent) return tally;
        throw new Error(`Of ${tally.sent} reports ${tally.acknowledged} were acknowledged: ${[...tally.failures][0]}`);
      },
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
