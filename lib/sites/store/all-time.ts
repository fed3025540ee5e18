/** All-time counters with their parts: the site's own counts and its baseline. */
import { z } from 'zod';
import type { SqlReader } from '@/lib/db/database';
import { select, selectOne, selectTotal } from '@/lib/db/select';
import type { Baselines, Counters, Metric } from '@/lib/sites/model/baseline';
import { OTHER_PAGES } from '@/lib/sites/model/counters';
import { baselineRow, PAGE_BASELINE, readPageBaselines, readSiteBaselines, toBaselines } from './baselines';

const ownCounts = z.object({ views: z.number(), visitors: z.number() });

function toCounters({ views, visitors }: Baselines, own: Record<Metric, number>): Counters {
  return { views: { ...views, own: own.views }, visitors: { ...visitors, own: own.visitors } };
}

export async function readSiteCounters(db: SqlReader, siteKey: number): Promise<Counters> {
  const query = `SELECT COALESCE(SUM("views"), 0) AS "views", COALESCE(SUM("visitors"), 0) AS "visitors"
    FROM "SiteTotal" WHERE "siteKey" = ?`;
  return toCounters(await readSiteBaselines(db, siteKey), await selectOne(db, ownCounts, query, [siteKey]));
}

export async function readPageCounters(db: SqlReader, siteKey: number, hash: number): Promise<Counters> {
  const query = `SELECT COALESCE(SUM("views"), 0) AS "views", COALESCE(SUM("visitorDays"), 0) AS "visitors"
    FROM "PageTotal" WHERE "siteKey" = ? AND "hash" = ?`;
  return toCounters(await readPageBaselines(db, siteKey, hash), await selectOne(db, ownCounts, query, [siteKey, hash]));
}

const pageName = z.object({ hash: z.number(), path: z.string().nullable(), collidingPath: z.string().nullable() });
const pageRow = z.object({ ...pageName.shape, ...ownCounts.shape, ...baselineRow.shape });

export type PageCounters = z.output<typeof pageName> & { counters: Counters };

function toPageCounters({ hash, path, collidingPath, ...row }: z.output<typeof pageRow>): PageCounters {
  return { hash, path, collidingPath, counters: toCounters(toBaselines(row), row) };
}

/** `hashes` is a query for the pages to read, which `tail` filters, sorts and limits. */
async function readPages(db: SqlReader, siteKey: number, hashes: string, tail: string): Promise<PageCounters[]> {
  const baseline = baselineRow.keyof().options.map((name) => `COALESCE(b."${name}", 0) AS "${name}"`);
  const rows = await select(
    db,
    pageRow,
    `SELECT * FROM (
       SELECT p."hash", n."path", n."collidingPath", ${baseline.join(', ')},
         COALESCE(t."views", 0) AS "views", COALESCE(t."visitorDays", 0) AS "visitors"
       FROM (${hashes}) AS p
       LEFT JOIN "PageTotal" t ON t."siteKey" = ${siteKey} AND t."hash" = p."hash"
       LEFT JOIN "${PAGE_BASELINE}" b ON b."siteKey" = ${siteKey} AND b."hash" = p."hash"
       LEFT JOIN "PageName" n ON n."siteKey" = ${siteKey} AND n."hash" = p."hash"
     ) AS "pages" ${tail}`,
  );
  return rows.map(toPageCounters);
}

/** Every page that was counted, imported or given a starting count, the most viewed first. */
export function listPageCounters(
  db: SqlReader,
  siteKey: number,
  offset: number,
  limit: number,
): Promise<PageCounters[]> {
  return readPages(
    db,
    siteKey,
    `SELECT "hash" FROM "PageTotal" WHERE "siteKey" = ${siteKey} AND "hash" <> ${OTHER_PAGES}
     UNION SELECT "hash" FROM "${PAGE_BASELINE}" WHERE "siteKey" = ${siteKey}`,
    `ORDER BY "views" + "startViews" + "importedViews" DESC, "hash" LIMIT ${limit} OFFSET ${offset}`,
  );
}

function withTotals(siteKey: number): string {
  return `FROM "${PAGE_BASELINE}" WHERE "siteKey" = ${siteKey} AND "undatedViews" > 0`;
}

export function countPagesWithTotals(db: SqlReader, siteKey: number): Promise<number> {
  return selectTotal(db, `SELECT COUNT(*) ${withTotals(siteKey)}`);
}

/** The pages with the largest imported totals without dates. */
export function listPagesWithTotals(db: SqlReader, siteKey: number, limit: number): Promise<PageCounters[]> {
  const order = 'ORDER BY "undatedViews" DESC, "hash"';
  return readPages(db, siteKey, `SELECT "hash" ${withTotals(siteKey)} ${order} LIMIT ${limit}`, order);
}
