/**
 * The pages and the sources of the live view. They are two tables, so that no row tells where the reader of a page came
 * from in a given minute. In memory a minute has the form of a day's histograms, which lets it share their backlog: its
 * sources are the bins of WHOLE_SITE, and a page has a single bin.
 */
import { z } from 'zod';
import { entryOf } from '@/lib/common/lists';
import type { Addition, CounterRow, CounterTable, SqlReader } from '@/lib/db/database';
import { select } from '@/lib/db/select';
import { addToBin, type Histograms } from '@/lib/sites/model/bins';
import { OTHER_PAGES, WHOLE_SITE, type PageView } from '@/lib/sites/model/counters';
import { codeCount, type CodeCount } from '@/lib/sites/model/histogram';
import { sumByPageSql } from './page-sets';

export const PAGE_MINUTE: CounterTable = { name: 'PageMinute', keys: ['siteKey', 'minute', 'hash'], counts: ['views'] };
export const SOURCE_MINUTE: CounterTable = {
  name: 'SourceMinute',
  keys: ['siteKey', 'minute', 'code'],
  counts: ['views'],
};

const PAGE_BIN = 0;

export function addToMinute(minutes: Map<number, Histograms>, minute: number, { hash, source }: PageView): void {
  const histograms = entryOf(minutes, minute, (): Histograms => new Map());
  addToBin(histograms, WHOLE_SITE, source, 1);
  addToBin(histograms, hash, PAGE_BIN, 1);
}

export function minuteAdditions(siteKey: number, minutes: ReadonlyMap<number, Histograms>): Addition[] {
  const pageRows: CounterRow[] = [];
  const sourceRows: CounterRow[] = [];
  for (const [minute, histograms] of minutes) {
    for (const [hash, bins] of histograms) {
      if (hash === WHOLE_SITE) for (const [code, views] of bins) sourceRows.push([siteKey, minute, code, views]);
      else pageRows.push([siteKey, minute, hash, bins.get(PAGE_BIN) ?? 0]);
    }
  }
  return [
    { table: PAGE_MINUTE, rows: pageRows },
    { table: SOURCE_MINUTE, rows: sourceRows },
  ];
}

const pageViews = z.object({ hash: z.number(), views: z.number() });

/** The most viewed pages since a minute, as they are listed. */
export function readPagesAfter(
  db: SqlReader,
  siteKey: number,
  minute: number,
  limit: number,
): Promise<z.output<typeof pageViews>[]> {
  const rows = `SELECT "hash", "views" FROM "PageMinute" WHERE "siteKey" = ? AND "minute" > ? AND "hash" <> ${OTHER_PAGES}`;
  return select(
    db,
    pageViews,
    `SELECT "hash", "views" FROM (${sumByPageSql(siteKey, rows, ['views'])}) AS "pages" ORDER BY "views" DESC, "hash" LIMIT ${limit}`,
    [siteKey, minute],
  );
}

export function readSourcesAfter(db: SqlReader, siteKey: number, minute: number): Promise<CodeCount[]> {
  return select(
    db,
    codeCount,
    'SELECT "code", SUM("views") AS "count" FROM "SourceMinute" WHERE "siteKey" = ? AND "minute" > ? GROUP BY "code"',
    [siteKey, minute],
  );
}
