/** Adds the amounts of events, within the day's limits. */
import { addTo, entryOf, sum } from '@/lib/common/lists';
import { MAX_REVENUE_PER_DAY } from '@/lib/sites/model/arrivals';
import type { LabelReport } from '@/lib/sites/model/labels';
import {
  addRevenue,
  findRevenueBeyondCap,
  readDayRevenue,
  type RevenuePair,
  type RevenueRow,
} from '@/lib/sites/store/arrival-counts';
import { revenueExceptions, withKnownEvent, type Batch } from './cap-exceptions';

interface Payment extends RevenueRow {
  report: LabelReport;
}

/** A hundred made-up amounts fill a currency's day, so those with more claim to be real may go on beyond it. */
const KNOWN_EVENT_LIMIT = 2 * MAX_REVENUE_PER_DAY;
const OWNER_LIMIT = 3 * MAX_REVENUE_PER_DAY;

function pairKey({ event, currency }: RevenuePair): string {
  return `${currency} ${event}`;
}

async function withinRowCap(batch: Batch, payments: Payment[]): Promise<Payment[]> {
  const { sql, site, day } = batch;
  const pairs = new Map(payments.map(({ event, currency }) => [pairKey({ event, currency }), { event, currency }]));
  const siteDay = { siteKey: site.key, day };
  const beyond = await findRevenueBeyondCap(sql, siteDay, [...pairs.values()], revenueExceptions(batch));
  const leftOut = new Set([...beyond].map(pairKey));
  return payments.filter((payment) => !leftOut.has(pairKey(payment)));
}

async function withinDayTotals(batch: Batch, payments: Payment[]): Promise<Payment[]> {
  const totals = await readDayRevenue(batch.sql, { siteKey: batch.site.key, day: batch.day });
  const added = sum(payments, ({ amount }) => amount);
  const nearLimit = payments.filter(({ currency }) => (totals.get(currency) ?? 0) + added > MAX_REVENUE_PER_DAY);
  const known = new Set(await withKnownEvent(batch, nearLimit));
  return payments.filter((payment) => {
    const limit = batch.isFromOwner ? OWNER_LIMIT : known.has(payment) ? KNOWN_EVENT_LIMIT : MAX_REVENUE_PER_DAY;
    if ((totals.get(payment.currency) ?? 0) + payment.amount > limit) return false;
    addTo(totals, payment.currency, payment.amount);
    return true;
  });
}

/** Resolves to the events whose amounts were added. The others go beyond one of the day's limits. */
export async function writeRevenue(batch: Batch, events: readonly LabelReport[]): Promise<Set<LabelReport>> {
  const payments = events.flatMap((report): Payment[] => {
    const { name, money } = report;
    return money?.minor ? [{ report, event: name, currency: money.currency, amount: money.minor }] : [];
  });
  if (!payments.length) return new Set();
  const paid = await withinDayTotals(batch, await withinRowCap(batch, payments));
  const sums = new Map<string, RevenueRow>();
  for (const payment of paid)
    entryOf(sums, pairKey(payment), () => ({ ...payment, amount: 0 })).amount += payment.amount;
  batch.sql.commitWith(addRevenue(batch.sql, { siteKey: batch.site.key, day: batch.day }, [...sums.values()]));
  return new Set(paid.map(({ report }) => report));
}
