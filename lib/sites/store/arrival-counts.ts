/** Writes what is counted by how visitors arrived. No table has an event beside two facts of an arrival. */
import { z } from 'zod';
import type { CounterTable, SqlReader, SqlTransaction } from '@/lib/db/database';
import { select } from '@/lib/db/select';
import { MAX_NAMES_PER_DAY, MAX_PAIRS_PER_DAY } from '@/lib/sites/model/arrivals';
import { OTHER_PAGES } from '@/lib/sites/model/counters';
import { OTHER_VALUE } from '@/lib/sites/model/labels';
import { addCapped, type CappedTable } from './capped-rows';

export type SiteDay = Record<'siteKey' | 'day', number>;

/** What one event adds to a list. `currency` is empty where it has no amount. */
export type EventCounts = Record<'event' | 'currency', string> & Record<'events' | 'conversions' | 'amount', number>;

const REVENUE_DAY: CounterTable = {
  name: 'RevenueDay',
  keys: ['siteKey', 'day', 'event', 'currency'],
  counts: ['amount'],
};

const CONVERSION_DAY: CappedTable = {
  name: 'ConversionDay',
  keys: ['siteKey', 'kind', 'day', 'event', 'name', 'currency'],
  counts: ['events', 'conversions', 'amount'],
  cap: MAX_PAIRS_PER_DAY,
  overflow: { name: OTHER_VALUE.name },
};

const LANDING_CONVERSION_DAY: CappedTable = {
  name: 'LandingConversionDay',
  keys: ['siteKey', 'day', 'event', 'hash', 'currency'],
  counts: ['events', 'conversions', 'amount'],
  cap: MAX_PAIRS_PER_DAY,
  overflow: { hash: OTHER_PAGES },
};

const ARRIVAL_DAY: CappedTable = {
  name: 'ArrivalDay',
  keys: ['siteKey', 'kind', 'day', 'name'],
  counts: ['arrivals'],
  cap: MAX_NAMES_PER_DAY,
  overflow: { name: OTHER_VALUE.name },
};

const PAGE_REFERRER_DAY: CappedTable = {
  name: 'PageReferrerDay',
  keys: ['siteKey', 'day', 'hash', 'host'],
  counts: ['arrivals'],
  cap: MAX_PAIRS_PER_DAY,
  // The page stays, so that its hosts still add up. Pages have a limit of their own.
  overflow: { host: OTHER_VALUE.name },
};

const BROKEN_PAGE_DAY: CappedTable = {
  name: 'BrokenPageDay',
  keys: ['siteKey', 'day', 'hash'],
  counts: ['views'],
  cap: MAX_NAMES_PER_DAY,
  overflow: { hash: OTHER_PAGES },
};

const revenueRow = z.object({ event: z.string(), currency: z.string(), amount: z.number() });
export type RevenueRow = z.output<typeof revenueRow>;

export function readDayRevenue(db: SqlReader, { siteKey, day }: SiteDay): Promise<RevenueRow[]> {
  const text = 'SELECT "event", "currency", "amount" FROM "RevenueDay" WHERE "siteKey" = ? AND "day" = ?';
  return select(db, revenueRow, text, [siteKey, day]);
}

/** The pairs of event and currency must be distinct. */
export function addRevenue(sql: SqlTransaction, { siteKey, day }: SiteDay, rows: readonly RevenueRow[]): Promise<void> {
  return sql.add(
    REVENUE_DAY,
    rows.map(({ event, currency, amount }) => [siteKey, day, event, currency, amount]),
  );
}

export function addConversions(
  sql: SqlTransaction,
  siteDay: SiteDay,
  kind: 'source' | 'referrer' | 'campaign',
  rows: readonly (EventCounts & { name: string })[],
): Promise<void> {
  return addCapped(sql, CONVERSION_DAY, { ...siteDay, kind }, rows);
}

export function addLandingConversions(
  sql: SqlTransaction,
  siteDay: SiteDay,
  rows: readonly (EventCounts & { hash: number })[],
): Promise<void> {
  return addCapped(sql, LANDING_CONVERSION_DAY, siteDay, rows);
}

/** One for each name given. */
export function addArrivals(
  sql: SqlTransaction,
  siteDay: SiteDay,
  kind: 'referrer' | 'campaign',
  names: readonly string[],
): Promise<void> {
  const rows = names.map((name) => ({ name, arrivals: 1 }));
  return addCapped(sql, ARRIVAL_DAY, { ...siteDay, kind }, rows);
}

export function addPageReferrers(
  sql: SqlTransaction,
  siteDay: SiteDay,
  arrivals: readonly { hash: number; referrer: string }[],
): Promise<void> {
  const rows = arrivals.map(({ hash, referrer }) => ({ hash, host: referrer, arrivals: 1 }));
  return addCapped(sql, PAGE_REFERRER_DAY, siteDay, rows);
}

export function addBrokenPages(sql: SqlTransaction, siteDay: SiteDay, hashes: readonly number[]): Promise<void> {
  const rows = hashes.map((hash) => ({ hash, views: 1 }));
  return addCapped(sql, BROKEN_PAGE_DAY, siteDay, rows);
}
