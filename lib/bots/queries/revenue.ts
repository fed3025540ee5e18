import { currencyPayersField, PAYERS, type BotFacet } from '@/lib/bots/model/counters';
import type { BotRevenue, CurrencyRow, Payers, RevenueDay } from '@/lib/bots/model/revenue-shapes';
import type { BotScope } from '@/lib/bots/model/scope';
import type { MissingReason } from '@/lib/bots/model/shapes';
import { listUnmeasuredDays, readNameDays } from '@/lib/bots/store/sql/counters';
import { readDayPayers } from '@/lib/bots/store/sql/day-payers';
import { daysOf, formatDay, type DayRange } from '@/lib/common/calendar';
import { entryOf, sum } from '@/lib/common/lists';
import { toMajor } from '@/lib/common/money';
import { countFieldUsers, usersAtMost } from './field-users';
import type { BotReader } from './reader';

/** `revenue` and `refunded` are in minor units. `payers` counts the payments that went to the currency's own sketch. */
const FACETS = ['revenue', 'refunded', 'payments', 'payers'] as const satisfies BotFacet[];
type Sums = Record<(typeof FACETS)[number], number>;

/** One currency on one day. */
interface Takings extends Sums {
  day: number;
  currency: string;
}

/** What a range has stored, apart from its sketches. */
interface Ledger {
  takings: Takings[];
  unmeasured: Set<number>;
  dayPayers(day: number, field: string): number;
}

async function readLedger({ db, botId }: BotScope, range: DayRange): Promise<Ledger> {
  const takings = new Map<string, Takings>();
  for (const facet of FACETS) {
    for (const { day, name: currency, count } of await readNameDays(db, botId, facet, range)) {
      const none = { day, currency, revenue: 0, refunded: 0, payments: 0, payers: 0 };
      entryOf(takings, `${day} ${currency}`, () => none)[facet] = count;
    }
  }
  return {
    // Leaves out the name that payers have beyond the day's cap, which is no currency.
    takings: [...takings.values()].filter(({ payments, refunded }) => payments || refunded),
    unmeasured: new Set(await listUnmeasuredDays(db, botId, range)),
    dayPayers: await readDayPayers(db, botId, range),
  };
}

function groupedBy<Key extends 'day' | 'currency'>(takings: Takings[], key: Key): Map<Takings[Key], Takings[]> {
  const groups = new Map<Takings[Key], Takings[]>();
  for (const each of takings) entryOf(groups, each[key], () => []).push(each);
  return groups;
}

const paymentsIn = (takings: Takings[]): number => sum(takings, ({ payments }) => payments);

/** The users of a sketch of payers, by its field, or why they are not known. */
type CountPayers = (field: string) => number | MissingReason;

function payersOf(count: number | MissingReason, payments: number): Payers {
  if (typeof count === 'string') return { payers: null, payersMargin: null, payersMissing: count };
  const { users, usersMargin } = usersAtMost(count, payments);
  return { payers: users, payersMargin: usersMargin };
}

/** Minor units are added, and divided once, so that no rounding error gathers. */
function currencyRows(takings: Takings[], countPayers: CountPayers): CurrencyRow[] {
  const rows = Array.from(groupedBy(takings, 'currency'), ([currency, own]) => {
    const payments = paymentsIn(own);
    const wasBeyondCap = own.some((each) => each.payers < each.payments);
    return {
      currency,
      amount: toMajor({ currency, minor: sum(own, ({ revenue }) => revenue) }),
      payments,
      refunded: toMajor({ currency, minor: sum(own, ({ refunded }) => refunded) }),
      ...payersOf(wasBeyondCap ? 'not_measured' : countPayers(currencyPayersField(currency)), payments),
    };
  });
  return rows.sort((a, b) => b.payments - a.payments || (a.currency < b.currency ? -1 : 1));
}

function summarise(takings: Takings[], isWhole: boolean, countPayers: CountPayers): Payers & { rows: CurrencyRow[] } {
  const payments = paymentsIn(takings);
  return {
    ...payersOf(payments || isWhole ? countPayers(PAYERS) : 'not_measured', payments),
    rows: currencyRows(takings, countPayers),
  };
}

function daysIn({ takings, unmeasured, dayPayers }: Ledger, range: DayRange): RevenueDay[] {
  const byDay = groupedBy(takings, 'day');
  return daysOf(range).map((day) => {
    const measured = !unmeasured.has(day);
    const summary = summarise(byDay.get(day) ?? [], measured, (field) => dayPayers(day, field));
    return { date: formatDay(day), measured, ...summary };
  });
}

/** Payers need no union, and are known for good, where all of their payments fell on one day. */
async function rangePayers(scope: BotScope, range: DayRange, { takings, dayPayers }: Ledger): Promise<CountPayers> {
  const paid = takings.filter(({ payments }) => payments > 0);
  const byField = new Map([[PAYERS, paid]]);
  for (const [currency, own] of groupedBy(paid, 'currency')) byField.set(currencyPayersField(currency), own);

  const counts = new Map<string, number | MissingReason>();
  const toUnite: string[] = [];
  for (const [field, own] of byField) {
    const days = [...groupedBy(own, 'day').keys()];
    if (days.length <= 1) {
      counts.set(
        field,
        sum(days, (day) => dayPayers(day, field)),
      );
    } else if (days.some((day) => day < scope.horizon.day)) counts.set(field, 'expired');
    else toUnite.push(field);
  }
  const lists = toUnite.map((field) => [field]);
  const unions = await countFieldUsers(scope, range, lists);
  return (field) => counts.get(field) ?? unions[toUnite.indexOf(field)] ?? 0;
}

/** The amount is exact, so the margin is the payers', in proportion. */
function withRevenuePerPayer(row: CurrencyRow): BotRevenue['rows'][number] {
  const { amount = 0, payers, payersMargin } = row;
  if (!payers) return { ...row, revenuePerPayer: null, revenuePerPayerMargin: null };
  const revenuePerPayer = amount / payers;
  return { ...row, revenuePerPayer, revenuePerPayerMargin: (revenuePerPayer * (payersMargin ?? 0)) / payers };
}

export async function revenueDays(scope: BotScope, range: DayRange): Promise<RevenueDay[]> {
  return daysIn(await readLedger(scope, range), range);
}

/** Where some days were not measured, the totals are those of the payments that were counted. */
export async function revenue({ scope, savedOnly }: BotReader, range: DayRange): Promise<BotRevenue> {
  const ledger = await readLedger(scope, range);
  const countPayers = await rangePayers(scope, range, ledger);
  const { rows, ...payers } = summarise(ledger.takings, ledger.unmeasured.size === 0, countPayers);
  return { ...payers, rows: rows.map(withRevenuePerPayer), days: daysIn(ledger, range), savedOnly };
}
