/** Reads what `arrival-counts.ts` adds to. Amounts are in minor units, and are summed within a currency only. */
import { z } from 'zod';
import { select, selectTotal } from '@/lib/db/select';
import type { ConversionList } from '@/lib/sites/model/conversions';
import { OTHER_PAGES } from '@/lib/sites/model/counters';
import type { LabelScope } from './labels';
import { sumByPageSql } from './page-sets';
import type { Period } from './period';

const IN_RANGE = '"siteKey" = ? AND "day" BETWEEN ? AND ?';

function rangeParams({ site, range }: LabelScope): number[] {
  return [site.key, range.from, range.to];
}

const amount = z.object({ currency: z.string(), minor: z.number() });
const eventAmount = amount.extend({ event: z.string() });
const dayAmount = amount.extend({ day: z.number() });

export function readRevenueByEvent(scope: LabelScope): Promise<z.output<typeof eventAmount>[]> {
  return select(
    scope.db,
    eventAmount,
    `SELECT "event", "currency", SUM("amount") AS "minor" FROM "RevenueDay" WHERE ${IN_RANGE} GROUP BY "event", "currency"`,
    rangeParams(scope),
  );
}

/** Of one event, or of all. */
export function readRevenueByDay(scope: LabelScope, event?: string): Promise<z.output<typeof dayAmount>[]> {
  return select(
    scope.db,
    dayAmount,
    `SELECT "day", "currency", SUM("amount") AS "minor" FROM "RevenueDay"
     WHERE ${IN_RANGE} ${event === undefined ? '' : 'AND "event" = ?'} GROUP BY "day", "currency"`,
    event === undefined ? rangeParams(scope) : [...rangeParams(scope), event],
  );
}

const credit = amount.extend({ name: z.string(), events: z.number(), conversions: z.number() });
/** `name` is as stored: a source's code and a page's hash are in decimal. `currency` is empty without an amount. */
export type Credit = z.output<typeof credit>;

export function readCredits(scope: LabelScope, event: string, by: ConversionList): Promise<Credit[]> {
  const params = [...rangeParams(scope), event];
  if (by === 'landing') {
    const rows = `SELECT * FROM "LandingConversionDay" WHERE ${IN_RANGE} AND "event" = ?`;
    const byPage = sumByPageSql(scope.site.key, rows, ['events', 'conversions', 'amount'], ['currency']);
    const columns = 'CAST("hash" AS TEXT) AS "name", "currency", "events", "conversions", "amount" AS "minor"';
    return select(scope.db, credit, `SELECT ${columns} FROM (${byPage}) AS "pages"`, params);
  }
  return select(
    scope.db,
    credit,
    `SELECT "name", "currency", SUM("events") AS "events", SUM("conversions") AS "conversions", SUM("amount") AS "minor"
     FROM "ConversionDay" WHERE ${IN_RANGE} AND "event" = ? AND "kind" = ? GROUP BY "name", "currency"`,
    [...params, by],
  );
}

const namedArrivals = z.object({ name: z.string(), arrivals: z.number() });
export type NamedArrivals = z.output<typeof namedArrivals>;

export function readNamedArrivals(
  { db, siteKey, range }: Period,
  kind: 'referrer' | 'campaign',
): Promise<NamedArrivals[]> {
  return select(
    db,
    namedArrivals,
    `SELECT "name", SUM("arrivals") AS "arrivals" FROM "ArrivalDay" WHERE ${IN_RANGE} AND "kind" = ? GROUP BY "name"`,
    [siteKey, range.from, range.to, kind],
  );
}

const brokenPage = z.object({ hash: z.number(), views: z.number(), totalRows: z.number() });

/** Merges are not applied, as it is one address that is broken and not its page. */
export function readBrokenPages(scope: LabelScope, limit: number): Promise<z.output<typeof brokenPage>[]> {
  return select(
    scope.db,
    brokenPage,
    `SELECT "hash", SUM("views") AS "views", COUNT(*) OVER () AS "totalRows"
     FROM "BrokenPageDay" WHERE ${IN_RANGE} AND "hash" <> ${OTHER_PAGES} GROUP BY "hash" ORDER BY 2 DESC, "hash" LIMIT ?`,
    [...rangeParams(scope), limit],
  );
}

export function countOtherBrokenViews(scope: LabelScope): Promise<number> {
  const text = `SELECT SUM("views") FROM "BrokenPageDay" WHERE ${IN_RANGE} AND "hash" = ${OTHER_PAGES}`;
  return selectTotal(scope.db, text, rangeParams(scope));
}
