import { daysOf, formatDay, type DayRange } from '@/lib/common/calendar';
import type { SqlReader } from '@/lib/db/database';
import type { Label, Site } from '@/lib/sites/model/site';
import { UNKNOWN_COUNTRY } from '@/lib/sites/model/country';
import { OTHER_VALUE, type LabelValue } from '@/lib/sites/intake/label-report';

/** The longest list that can be asked for. */
export const MAX_LABEL_ROWS = 200_000;

export interface LabelScope {
  db: SqlReader;
  site: Pick<Site, 'key'>;
  range: DayRange;
}

interface Sums {
  count: number;
  conversions: number;
}

export interface LabelRow extends LabelValue, Sums {
  /** As stored: what `labelTrend` takes. */
  value: LabelValue;
  /** The row that stands for values beyond the daily cap. Its name is "other". */
  isOther: boolean;
  /** Countries only; null where unknown. */
  code: string | null;
  /** Events only. Null without visitors, and for "other", which mixes events. */
  conversionsPerVisitorDay: number | null;
}

export interface LabelBreakdown {
  rows: LabelRow[];
  /** Distinct values in the range, whatever the limit. */
  totalRows: number;
  total: number;
  /** Events only: what conversions are divided by. */
  visitorDays: number;
}

export interface LabelDay extends Sums {
  date: string;
}

const IN_SCOPE = '"siteKey" = ? AND "label" = ? AND "day" BETWEEN ? AND ?';
const SUMS = 'SUM("count") AS "count", SUM("conversions") AS "conversions"';

const englishRegions = new Intl.DisplayNames('en', { type: 'region' });

/** Days before the site's first event, and imported days, could have had no conversion, so they are left out. */
async function visitorDaysWithEvents({ db, site, range }: LabelScope): Promise<number> {
  const [row] = await db.query<{ visitorDays: number | null }>(
    `SELECT SUM("visitors") AS "visitorDays" FROM "SiteDay" WHERE "siteKey" = ? AND "day" BETWEEN ? AND ?
     AND "day" >= (SELECT MIN("day") FROM "LabelDay" WHERE "siteKey" = ? AND "label" = 'event')`,
    [site.key, range.from, range.to, site.key],
  );
  return row?.visitorDays ?? 0;
}

function naming(label: Label, stored: string): Pick<LabelRow, 'name' | 'code' | 'isOther'> {
  if (stored === OTHER_VALUE.name) return { name: 'other', code: null, isOther: true };
  if (label !== 'country') return { name: stored, code: null, isOther: false };
  if (stored === UNKNOWN_COUNTRY) return { name: 'Unknown', code: null, isOther: false };
  return { name: englishRegions.of(stored) ?? stored, code: stored, isOther: false };
}

export async function labelBreakdown(scope: LabelScope, label: Label, limit: number): Promise<LabelBreakdown> {
  const { db, site, range } = scope;
  const found = await db.query<LabelValue & Sums & { totalRows: number; total: number }>(
    `SELECT "name", "source", "medium", ${SUMS}, COUNT(*) OVER () AS "totalRows", SUM(SUM("count")) OVER () AS "total"
     FROM "LabelDay" WHERE ${IN_SCOPE} GROUP BY "name", "source", "medium"
     ORDER BY 4 DESC, "name", "source", "medium" LIMIT ?`,
    [site.key, label, range.from, range.to, limit],
  );
  const visitorDays = label === 'event' ? await visitorDaysWithEvents(scope) : 0;
  const rows = found.map(({ totalRows, total, ...row }) => {
    const named = naming(label, row.name);
    const conversionsPerVisitorDay = visitorDays && !named.isOther ? row.conversions / visitorDays : null;
    const { name, source, medium } = row;
    return { ...row, ...named, value: { name, source, medium }, conversionsPerVisitorDay };
  });
  return { rows, totalRows: found[0]?.totalRows ?? 0, total: found[0]?.total ?? 0, visitorDays };
}

/** Every day of the range. `only` narrows it by whichever fields it has; a country is named by its code. */
export async function labelTrend(scope: LabelScope, label: Label, only: Partial<LabelValue> = {}): Promise<LabelDay[]> {
  const { db, site, range } = scope;
  const given = (['name', 'source', 'medium'] as const).filter((field) => only[field] !== undefined);
  const found = await db.query<Sums & { day: number }>(
    `SELECT "day", ${SUMS} FROM "LabelDay" WHERE ${IN_SCOPE} ${given.map((field) => `AND "${field}" = ?`).join(' ')}
     GROUP BY "day"`,
    [site.key, label, range.from, range.to, ...given.map((field) => only[field] ?? '')],
  );
  const byDay = new Map(found.map((row) => [row.day, row]));
  return daysOf(range).map((day) => {
    const { count = 0, conversions = 0 } = byDay.get(day) ?? {};
    return { date: formatDay(day), count, conversions };
  });
}
