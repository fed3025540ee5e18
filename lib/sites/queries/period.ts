/** A range's daily totals, read once, and which rows of the larger tables answer questions about any part of it. */
import { monthOf, monthRange, type DayRange } from '@/lib/common/calendar';
import { sum } from '@/lib/common/lists';
import type { SqlReader } from '@/lib/db/database';
import type { Scope } from '@/lib/sites/model/scope';

export interface DayCounts {
  day: number;
  views: number;
  visitors: number;
  newVisitors: number;
  imported: boolean;
}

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

export function within<Row extends { day: number }>(rows: readonly Row[], { from, to }: DayRange): Row[] {
  return rows.filter(({ day }) => day >= from && day <= to);
}

/** One row for each day that has any. */
export function mergeDays(rows: readonly DayCounts[]): Map<number, DayCounts> {
  const days = new Map<number, DayCounts>();
  for (const row of rows) {
    const twin = days.get(row.day);
    days.set(
      row.day,
      twin
        ? {
            day: row.day,
            views: row.views + twin.views,
            visitors: row.visitors + twin.visitors,
            newVisitors: row.newVisitors + twin.newVisitors,
            imported: true,
          }
        : row,
    );
  }
  return days;
}

function holdsMonth(range: DayRange, month: number): boolean {
  const { from, to } = monthRange(month);
  return from >= range.from && to <= range.to;
}

export async function readPeriod({ db, site, range }: Pick<Scope, 'db' | 'site' | 'range'>): Promise<Period> {
  type Row = Omit<DayCounts, 'imported'>;
  const where = 'WHERE "siteKey" = ? AND "day" BETWEEN ? AND ?';
  const params = [site.key, range.from, range.to];
  const [counted, imported, rolled] = await Promise.all([
    db.query<Row>(`SELECT "day", "views", "visitors", "newVisitors" FROM "SiteDay" ${where}`, params),
    db.query<Row>(`SELECT "day", "views", "visitors", 0 AS "newVisitors" FROM "ImportedDay" ${where}`, params),
    db.query<{ month: number; views: number }>(
      'SELECT "month", "views" FROM "RolledMonth" WHERE "siteKey" = ? AND "month" BETWEEN ? AND ?',
      [site.key, monthOf(range.from), monthOf(range.to)],
    ),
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

/** Numbers only, so they are safe to write into a statement. An empty list matches nothing. */
export function numberList(values: readonly number[]): string {
  return `(${values.join(', ') || 'NULL'})`;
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
export function importedRows(table: 'ImportPageDay' | 'ImportFacetDay', siteKey: number, plan: RowPlan): string {
  return `FROM "ImportedDay" d CROSS JOIN "${table}" r
    WHERE d."siteKey" = ${siteKey} AND d."day" IN ${plan.importedDays} AND r."importKey" = d."importKey" AND r."day" = d."day"`;
}
