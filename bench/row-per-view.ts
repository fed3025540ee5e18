/** The baseline: a narrow row for each view, with an index that covers every question asked of it. */
import { z } from 'zod';
import { monthOf, type DayRange } from '@/lib/common/calendar';
import type { Database } from '@/lib/db/database';
import { select, selectOne } from '@/lib/db/select';
import type { KnownView } from './year-of-views';

const ROWS_PER_INSERT = 5_000;
const LONG = { timeoutMs: 600_000 };

export interface Answers {
  views: number;
  visitors: number;
  dailyVisitors: number[];
  monthlyVisitors: number[];
  topPages: { views: number; visitorDays: number | null }[];
}

export async function storeRows(db: Database, siteKey: number, views: Iterable<KnownView>): Promise<void> {
  await db.transaction(async (sql) => {
    await sql.script(
      'CREATE TABLE "View" ("site" INTEGER, "day" INTEGER, "month" INTEGER, "browser" INTEGER, "hash" BIGINT)',
    );
    const values: string[] = [];
    const insert = (): Promise<void> => sql.script(`INSERT INTO "View" VALUES ${values.splice(0).join(', ')}`);
    for (const { day, browser, report } of views) {
      if (values.length === ROWS_PER_INSERT) await insert();
      values.push(`(${siteKey}, ${day}, ${monthOf(day)}, ${browser}, ${report.pageHash})`);
    }
    await insert();
    await sql.script('CREATE INDEX "ViewByDay" ON "View" ("site", "day", "browser", "hash", "month"); ANALYZE "View"');
  }, LONG);
}

const countsRow = z.object({ views: z.number(), visitors: z.number() });
const pageRow = z.object({ views: z.number(), visitorDays: z.number() });

export async function askRows(db: Database, siteKey: number, { from, to }: DayRange, pages: number): Promise<Answers> {
  const rows = `FROM "View" WHERE "site" = ${siteKey} AND "day" BETWEEN ${from} AND ${to}`;
  const counts = `SELECT COUNT(*) AS "views", COUNT(DISTINCT "browser") AS "visitors" ${rows}`;
  const visitorsBy = async (column: string): Promise<number[]> =>
    (await select(db, countsRow, `${counts} GROUP BY "${column}" ORDER BY "${column}"`)).map((row) => row.visitors);
  return {
    ...(await selectOne(db, countsRow, counts)),
    dailyVisitors: await visitorsBy('day'),
    monthlyVisitors: await visitorsBy('month'),
    topPages: await select(
      db,
      pageRow,
      `SELECT COUNT(*) AS "views", COUNT(DISTINCT "browser" * 1000 + "day" % 1000) AS "visitorDays" ${rows}
       GROUP BY "hash" ORDER BY 1 DESC, "hash" LIMIT ${pages}`,
    ),
  };
}
