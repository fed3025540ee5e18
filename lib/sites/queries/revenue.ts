import { addTo, entryOf } from '@/lib/common/lists';
import { toMajor, type Money } from '@/lib/common/money';
import type { Revenue } from '@/lib/sites/model/conversions';

/** Adds within each currency, in minor units so that the sums are exact. Currencies without a sum are left out. */
export function revenueOf(amounts: readonly Money[]): Revenue {
  const sums = new Map<string, number>();
  for (const { currency, minor } of amounts) addTo(sums, currency, minor);
  return [...sums]
    .filter(([, minor]) => minor > 0)
    .sort(([a], [b]) => a.localeCompare(b, 'en'))
    .map(([currency, minor]) => ({ currency, amount: toMajor({ currency, minor }) }));
}

/** Gives the function that looks up the revenue under one key, such as an event or a day. */
export function revenueBy<Amount extends Money, Key>(
  amounts: readonly Amount[],
  keyOf: (amount: Amount) => Key,
): (key: Key) => Revenue {
  const groups = new Map<Key, Amount[]>();
  for (const amount of amounts) entryOf(groups, keyOf(amount), () => []).push(amount);
  return (key) => revenueOf(groups.get(key) ?? []);
}
