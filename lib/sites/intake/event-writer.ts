/** What events add besides their totals: revenue, and a count under each fact of the arrival before them. */
import { addTo, entryOf } from '@/lib/common/lists';
import type { SqlTransaction } from '@/lib/db/database';
import { MAX_REVENUE_PER_DAY, MAX_REVENUE_ROWS_PER_DAY, NO_VALUE } from '@/lib/sites/model/arrivals';
import type { LabelReport } from '@/lib/sites/model/labels';
import {
  addConversions,
  addLandingConversions,
  addRevenue,
  readDayRevenue,
  type EventCounts,
  type RevenueRow,
  type SiteDay,
} from '@/lib/sites/store/arrival-counts';
import { limitPages } from './page-limit';

/** Resolves to the events whose amounts were added. The others go beyond one of the day's limits. */
async function writeRevenue(sql: SqlTransaction, siteDay: SiteDay, events: LabelReport[]): Promise<Set<LabelReport>> {
  const paid = new Set<LabelReport>();
  if (!events.some(({ money }) => money?.minor)) return paid;
  const pairs = new Set<string>();
  const totals = new Map<string, number>();
  for (const { event, currency, amount } of await readDayRevenue(sql, siteDay)) {
    pairs.add(`${currency} ${event}`);
    addTo(totals, currency, amount);
  }
  const sums = new Map<string, RevenueRow>();
  for (const event of events) {
    if (!event.money?.minor) continue;
    const { currency, minor } = event.money;
    const pair = `${currency} ${event.name}`;
    const hasRow = pairs.has(pair) || pairs.size < MAX_REVENUE_ROWS_PER_DAY;
    if (!hasRow || (totals.get(currency) ?? 0) + minor > MAX_REVENUE_PER_DAY) continue;
    pairs.add(pair);
    addTo(totals, currency, minor);
    entryOf(sums, pair, () => ({ event: event.name, currency, amount: 0 })).amount += minor;
    paid.add(event);
  }
  await addRevenue(sql, siteDay, [...sums.values()]);
  return paid;
}

/** The events are of one site, which must be locked, and one day. */
export async function writeEventDetails(sql: SqlTransaction, siteDay: SiteDay, events: LabelReport[]): Promise<void> {
  const paid = await writeRevenue(sql, siteDay, events);

  function countsOf(event: LabelReport): EventCounts {
    const { currency = '', minor = 0 } = (paid.has(event) && event.money) || {};
    return { event: event.name, currency, events: 1, conversions: Number(event.isConversion), amount: minor };
  }

  for (const kind of ['source', 'referrer', 'campaign'] as const) {
    const rows = events.flatMap((event) => {
      const value = event.arrival?.[kind];
      return value === undefined ? [] : [{ ...countsOf(event), name: String(value) || NO_VALUE }];
    });
    await addConversions(sql, siteDay, kind, rows);
  }

  const landed = events.flatMap((event) => {
    const hash = event.arrival?.landing;
    return hash === undefined ? [] : [{ site: { key: siteDay.siteKey }, day: siteDay.day, hash, event }];
  });
  const rows = (await limitPages(sql, landed)).map(({ hash, event }) => ({ ...countsOf(event), hash }));
  await addLandingConversions(sql, siteDay, rows);
}
