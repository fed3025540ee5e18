/** A range's daily totals, read once, and which rows of the larger tables answer questions about any part of it. */
import { z } from 'zod';
import { monthOf, monthRange, type DayRange } from '@/lib/common/calendar';
import { sum } from '@/lib/common/lists';
import type { SqlReader } from '@/lib/db/database';
import { select } from '@/lib/db/select';
import { columnList, numberList } from '@/lib/db/sql-text';
import type { Counter } from '@/lib/sites/model/counters';
import { within, type DayCounts } from '@/lib/sites/model/days';
import type { Scope } from '@/lib/sites/model/scope';

export interface Period {
  db: SqlReader;
  siteKey: number;
  range: DayRange;
  /** Only days with data. A day that was imported and then counted on has two rows, which add up. */
  days: DayCounts[];
  /** Months within the range whose roll-ups are up to date. */
  rolledMonths: Set<number>;
}

/** Lists for SQL's `IN`, which both databases turn into index seeks whatever key column follows. */
export interface RowPlan {
  months: string;
  /** Counted days outside `months`. */
  days: string;
  importedDays: string;
}

function holdsMonth(range: DayRange, month: number): boolean {
  const { from, to } = monthRange(month);
  return from >= range.from && to <= range.to;
}

const rolledMonth = z.object({ month: z.number(), views: z.number() });

/** Each month that was rolled up, with the views it had then. */
export function readRolledMonths(
  db: SqlReader,
  siteKey: number,
  from: number,
  to: number,
): Promise<z.output<typeof rolledMonth>[]> {
  return select(
    db,
    rolledMonth,
    'SELECT "month", "views" FROM "RolledMonth" WHERE "siteKey" = ? AND "month" BETWEEN ? AND ?',
    [siteKey, from, to],
  );
}

const dayRow = z.object({ day: z.number(), views: z.number(), visitors: z.number(), newVisitors: z.number() });

export async function readPeriod({ db, site, range }: Pick<Scope, 'db' | 'site' | 'range'>): Promise<Period> {
  const where = 'WHERE "siteKey" = ? AND "day" BETWEEN ? AND ?';
  const params = [site.key, range.from, range.to];
  const [counted, imported, rolled] = await Promise.all([
    select(db, dayRow, `SELECT "day", "views", "visitors", "newVisitors" FROM "SiteDay" ${where}`, params),
    select(db, dayRow, `SELECT "day", "views", "visitors", 0 AS "newVisitors" FROM "ImportedDay" ${where}`, params),
    readRolledMonths(db, site.key, monthOf(range.from), monthOf(range.to)),
  ]);
  const days = [
    ...counted.map((row) => ({ ...row, imported: false })),
    ...imported.map((row) => ({ ...row, imported: true })),
  ];
  const upToDate = rolled.filter(
    ({ month, views }) => views === sum(within(counted, monthRange(month)), (d) => d.views),
  );
  return {
    db,
    siteKey: site.key,
    range,
    days,
    rolledMonths: new Set(upToDate.map(({ month }) => month)),
  };
}

export function planRows(period: Period, range = period.range, { rollUps = true } = {}): RowPlan {
  const months = new Set(rollUps ? [...period.rolledMonths].filter((month) => holdsMonth(range, month)) : []);
  const days = within(period.days, range);
  const loose = days.filter(({ day, imported }) => !imported && !months.has(monthOf(day)));
  return {
    months: numberList([...months]),
    days: numberList(loose.map(({ day }) => day)),
    importedDays: numberList(days.filter(({ imported }) => imported).map(({ day }) => day)),
  };
}

/** The FROM and WHERE clauses that give the rows of an import table, as `r`, that are in force on the planned days. */
export function importedRows(table: string, siteKey: number, plan: RowPlan): string {
  return `FROM "ImportedDay" d CROSS JOIN "${table}" r
    WHERE d."siteKey" = ${siteKey} AND d."day" IN ${plan.importedDays} AND r."importKey" = d."importKey" AND r."day" = d."day"`;
}

/**
 * The query for a period's rows of a counter by day and page: `hash` and its counts, in several rows for each page.
 * `condition` picks the pages.
 */
export function pageRowsSql(
  period: Period,
  { table, counts, monthTable, imported }: Counter,
  condition = '1 = 1',
): string {
  const plan = planRows(period, period.range, { rollUps: Boolean(monthTable) });
  const names = Object.keys(counts);
  const own = (from: string, days: string): string =>
    `SELECT "hash", ${columnList(names)} FROM "${from}" WHERE "siteKey" = ${period.siteKey} AND ${days}`;
  const parts = [own(table, `"day" IN ${plan.days}`)];
  if (monthTable) parts.push(own(monthTable, `"month" IN ${plan.months}`));
  if (imported) {
    const columns = names.map((name) => (imported.counts.includes(name) ? `r."${name}"` : '0'));
    parts.push(`SELECT "hash", ${columns.join(', ')} ${importedRows(imported.table, period.siteKey, plan)}`);
  }
  return parts.map((part) => `${part} AND ${condition}`).join(' UNION ALL ');
}
