/** Which channel did best by a measure. None did where the margins of the first two touch. */
import type { ChannelRow } from './channel-report';
import { OTHER } from './counters';

/** Two of three users coming back says little about an ad, however exactly they were counted. */
export const MIN_USERS_FOR_BEST = 30;

export type BestChannels = Record<'cameBack' | 'costPerUser' | 'costPerPayer', ChannelRow | undefined>;

/** Where the truth may lie, on a scale on which less is better. */
interface Score {
  row: ChannelRow;
  low: number;
  high: number;
}

function clearlyLeast(scores: readonly Score[]): ChannelRow | undefined {
  if (scores.length < 2) return undefined;
  return scores.find((score) => scores.every((rival) => rival === score || score.high < rival.low))?.row;
}

/** Of the channels whose share can be told. */
function mostCameBack(rows: readonly ChannelRow[]): ChannelRow | undefined {
  return clearlyLeast(
    rows.flatMap((row) => {
      const { share, margin } = row.cameBack;
      if (share === null || (row.users ?? 0) < MIN_USERS_FOR_BEST) return [];
      return [{ row, low: 1 - share - (margin ?? 0), high: 1 - share + (margin ?? 0) }];
    }),
  );
}

/** Of the channels that cost anything. One that cannot be told might be the cheapest, and currencies have no rates. */
function cheapest(rows: readonly ChannelRow[], measure: 'costPerUser' | 'costPerPayer'): ChannelRow | undefined {
  const paidFor = rows.filter(({ cost = [] }) => cost.some(({ amount }) => amount > 0));
  if (new Set(paidFor.flatMap(({ cost = [] }) => cost.map(({ currency }) => currency))).size > 1) return undefined;
  return clearlyLeast(
    paidFor.map((row) => {
      const [known] = row[measure] ?? [];
      if (known) return { row, low: known.amount - known.margin, high: known.amount + known.margin };
      if (row[`${measure}Missing`] === 'nobody') return { row, low: Infinity, high: Infinity };
      const [atLeast] = (measure === 'costPerPayer' && row.costPerPayerAtLeast) || [];
      return { row, low: atLeast?.amount ?? 0, high: Infinity };
    }),
  );
}

/** A poor ad often has the cheapest users, so they are no merit where another channel's users did better. */
export function bestChannels(all: readonly ChannelRow[]): BestChannels {
  const rows = all.filter(({ name }) => name !== OTHER);
  const cameBack = mostCameBack(rows);
  const costPerUser = cheapest(rows, 'costPerUser');
  const costPerPayer = cheapest(rows, 'costPerPayer');
  const leader = costPerPayer ?? (cameBack?.cost?.length ? cameBack : undefined);
  return { cameBack, costPerUser: leader && leader !== costPerUser ? undefined : costPerUser, costPerPayer };
}

/** Revenue in the cost's one currency over that cost. With revenue in other currencies too, it is a lower bound. */
export function timesCost({
  cost = [],
  revenue = [],
}: ChannelRow): { times: number; isLowerBound: boolean } | undefined {
  const [paid, paidInAnother] = cost;
  const earned = revenue.find(({ currency }) => currency === paid?.currency);
  if (!paid?.amount || paidInAnother || !earned) return undefined;
  return { times: earned.amount / paid.amount, isLowerBound: revenue.length > 1 };
}
