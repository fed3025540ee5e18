/** The counts that imports hold, and which import supplies each day. */
import { z } from 'zod';
import { booleanColumn } from '@/lib/db/columns';
import type { CounterTable, Database, SqlReader, SqlTransaction, SqlValue } from '@/lib/db/database';
import { select } from '@/lib/db/select';
import { scanTable } from '@/lib/db/table-rows';
import { tableNamed } from '@/lib/db/tables';
import { insertRows } from '@/lib/db/write-rows';
import type { HashRange, PageTotals } from './baselines';
import type { ImportRow } from './imports';

type RowWriter<Value> = (sql: SqlTransaction, rows: Value[][]) => Promise<unknown>;

const PAGE_DAYS: CounterTable = {
  name: 'ImportPageDay',
  keys: ['importKey', 'day', 'hash'],
  counts: ['views', 'visitors'],
};

export const addImportDays: RowWriter<number> = (sql, rows) =>
  insertRows(sql, { table: 'ImportDay', columns: ['importKey', 'day', 'views', 'visitors'] }, rows);

export const addImportPages: RowWriter<SqlValue> = (sql, rows) =>
  insertRows(sql, { table: 'ImportPage', columns: ['importKey', 'hash', 'path', 'views', 'visitors'] }, rows);

export const addImportPageDays: RowWriter<number> = (sql, rows) => sql.add(PAGE_DAYS, rows);

export const addImportFacetDays: RowWriter<number> = (sql, rows) =>
  insertRows(sql, { table: 'ImportFacetDay', columns: ['importKey', 'facet', 'day', 'code', 'count'] }, rows);

const COUNTED_DAYS = 'SELECT "day" FROM "SiteDay" WHERE "siteKey" = ? AND "views" > 0';

const offeredDay = z.object({
  day: z.number(),
  views: z.number(),
  isCounted: booleanColumn,
  isImported: booleanColumn,
});

/** An import's days in order, and whether the site has counted or imported each already. */
export function readOfferedDays(db: SqlReader, { key, siteKey }: ImportRow): Promise<z.output<typeof offeredDay>[]> {
  return select(
    db,
    offeredDay,
    `SELECT "day", "views", "day" IN (${COUNTED_DAYS}) AS "isCounted",
       "day" IN (SELECT "day" FROM "ImportedDay" WHERE "siteKey" = ?) AS "isImported"
     FROM "ImportDay" WHERE "importKey" = ? ORDER BY "day"`,
    [siteKey, siteKey, key],
  );
}

/** The site's own counts stand. */
export async function dropCountedDays(sql: SqlTransaction, { key, siteKey }: ImportRow): Promise<void> {
  await sql.run(`DELETE FROM "ImportDay" WHERE "importKey" = ? AND "day" IN (${COUNTED_DAYS})`, [key, siteKey]);
}

/** Gives each of this import's days to the latest applied import that holds it, if there is one. */
export async function reassignDays(sql: SqlTransaction, { key, siteKey }: ImportRow): Promise<void> {
  const itsDays = 'SELECT "day" FROM "ImportDay" WHERE "importKey" = ?';
  await sql.run(`DELETE FROM "ImportedDay" WHERE "siteKey" = ? AND "day" IN (${itsDays})`, [siteKey, key]);
  await sql.run(
    `INSERT INTO "ImportedDay" ("siteKey", "day", "importKey", "views", "visitors")
     SELECT "siteKey", "day", "importKey", "views", "visitors" FROM (
       SELECT i."siteKey", d.*, ROW_NUMBER() OVER (PARTITION BY d."day" ORDER BY i."position" DESC) AS "rank"
       FROM "Import" i JOIN "ImportDay" d ON d."importKey" = i."key"
       WHERE i."siteKey" = ? AND i."state" = 'applied' AND d."day" IN (${itsDays})
     ) AS "offers" WHERE "rank" = 1`,
    [siteKey, key],
  );
}

const dayInForce = z.object({ day: z.number(), importKey: z.number(), views: z.number(), visitors: z.number() });
export type DayInForce = z.output<typeof dayInForce>;

export function readDaysInForce(db: SqlReader, siteKey: number): Promise<DayInForce[]> {
  return select(db, dayInForce, 'SELECT * FROM "ImportedDay" WHERE "siteKey" = ?', [siteKey]);
}

/** The pages of a day, a step's worth at a time. */
export async function* scanDayPages(db: Database, { importKey, day }: DayInForce): AsyncGenerator<PageTotals[]> {
  for await (const rows of scanTable(db, tableNamed('ImportPageDay'), { importKey, day })) {
    yield rows.map(({ hash, views, visitors }) => [Number(hash), Number(views), Number(visitors)]);
  }
}

export async function* scanImportPaths(db: Database, importKey: number): AsyncGenerator<string[]> {
  for await (const rows of scanTable(db, tableNamed('ImportPage'), { importKey }))
    yield rows.map(({ path }) => String(path));
}

const undatedPage = z.object({ hash: z.number(), views: z.number(), visitors: z.number() });

/** An import's totals without dates. */
export function readUndatedPages(
  db: SqlReader,
  importKey: number,
  hashes: HashRange,
): Promise<z.output<typeof undatedPage>[]> {
  return select(
    db,
    undatedPage,
    `SELECT "hash", "views", COALESCE("visitors", 0) AS "visitors" FROM "ImportPage"
     WHERE "importKey" = ? AND "hash" BETWEEN ? AND ? AND "views" IS NOT NULL`,
    [importKey, ...hashes],
  );
}
