/** A cost, which is exact, over a number of people, which is not. */
import type { ChannelRow, Sum } from '@/lib/bots/model/channel-report';
import type { Figure } from './channel-people';

const SIGNIFICANT_DIGITS = 6;

interface UnitCost {
  amounts: NonNullable<ChannelRow['costPerUser']> | null;
  missing?: ChannelRow['costPerUserMissing'];
  atLeast?: Sum[];
}

const rounded = (amount: number): number => Number(amount.toPrecision(SIGNIFICANT_DIGITS));

/**
 * Fewer people raise the quotient by more than as many more lower it, so the margin is that of the dearer side. Where
 * they could be half as many, that margin would pass the quotient itself, and only the cheaper side is worth telling.
 */
export function unitCost(cost: readonly Sum[], people: Figure): UnitCost {
  if (!cost.length) return { amounts: [] };
  if (typeof people === 'string') return { amounts: null, missing: people };
  const { value, margin } = people;
  if (value + margin === 0) return { amounts: null, missing: 'nobody' };
  if (margin > value / 2) {
    const atLeast = cost.map(({ currency, amount }) => ({ currency, amount: rounded(amount / (value + margin)) }));
    return { amounts: null, missing: 'too_few', atLeast };
  }
  return {
    amounts: cost.map(({ currency, amount }) => ({
      currency,
      amount: rounded(amount / value),
      margin: rounded(amount / (value - margin) - amount / value),
    })),
  };
}
