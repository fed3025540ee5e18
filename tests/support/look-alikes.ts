/**
 * Browsers that differ in who they are and not in what they do. A value that ties one browser's messages together has to
 * differ between browsers, so whatever form it takes, it shows as a difference between what they sent, kept or caused.
 */
import { isDeepStrictEqual } from 'node:util';
import type { Page } from '@playwright/test';
import type { Database } from '@/lib/db/database';
import { listTables } from './live-tables';

export interface Sent {
  method: string;
  url: string;
  headers: Record<string, string>;
  body: Buffer;
}

/** What one browser left behind. */
export interface Trail {
  requests: Sent[];
  storage: unknown[];
  /** Undefined for the first, which makes the rows that the others add to. */
  tableChanges?: unknown[];
}

/** Runs in each page. Real timings differ by chance, so all get the same ones, and time passes only by `pass(ms)`. */
export function fixMeasurements(startedAt: number) {
  let elapsed = 0;
  Date.now = () => startedAt + elapsed;
  performance.now = () => (startedAt % 1_000_000) + elapsed;
  Object.assign(window, { pass: (ms: number) => (elapsed += ms) });
  Object.defineProperties(PerformanceNavigationTiming.prototype, {
    responseStart: { get: () => 100 },
    loadEventStart: { get: () => 400 },
  });
  Object.defineProperty(LargestContentfulPaint.prototype, 'startTime', { get: () => 1 });
}

export async function readBrowserStorage(page: Page) {
  const inPage = await page.evaluate(async () => ({
    local: { ...localStorage },
    session: { ...sessionStorage },
    databases: await indexedDB.databases(),
    caches: await caches.keys(),
    name: window.name,
  }));
  return { ...inPage, cookies: await page.context().cookies() };
}

type Tables = Record<string, Record<string, unknown>[]>;

export async function readTables(db: Database): Promise<Tables> {
  const tables: Tables = {};
  for (const { name, primaryKey } of await listTables(db)) {
    const order = primaryKey.map((column) => `"${column}"`).join(', ') || '1';
    tables[name] = await db.query(`SELECT * FROM "${name}" ORDER BY ${order}`);
  }
  return tables;
}

/** Each new row, how much each number grew, and each other value that changed. */
export function changesBetween(before: Tables, after: Tables) {
  return Object.entries(after).flatMap(([table, rows]): object[] => {
    if (rows.length !== before[table].length) return [{ table, rowCount: rows.length }];
    return rows.flatMap((row, index) =>
      Object.entries(row).flatMap(([column, value]) => {
        const old = before[table][index][column];
        if (isDeepStrictEqual(value, old)) return [];
        return [{ table, index, column, change: typeof value === 'number' ? value - Number(old) : value }];
      }),
    );
  });
}

/** A trail by the place in which an id could hide. The order of requests is left to chance, and so is what was cached. */
export function placesOf({ requests, storage, tableChanges }: Trail) {
  const distinct = (describe: (request: Sent) => string) => [...new Set(requests.map(describe))].sort();
  return {
    addresses: distinct(({ method, url }) => `${method} ${url}`),
    headers: distinct(({ headers }) => JSON.stringify({ ...headers, 'content-length': undefined })),
    bodies: requests.flatMap(({ body }) => (body.length ? [body.toString('latin1')] : [])).sort(),
    storage,
    tables: tableChanges,
  };
}

/** The places in which the browsers can be told apart. */
export function placesThatDiffer(trails: Trail[]) {
  const all = trails.map(placesOf);
  return Object.keys(all[0]).filter((place) => {
    const [first, ...others] = all.map((places) => places[place]).filter(Boolean);
    return others.some((other) => !isDeepStrictEqual(other, first));
  });
}
