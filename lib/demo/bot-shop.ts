/** What a simulated bot sells, and the updates of one visit to its checkout. */
import type { TelegramSum, UpdateFacts } from '@/sdk/src/read-update';
import type { TrackOptions } from '@/sdk/src/telegram-track';
import { weighted, type Random, type Weights } from './random';

export interface Action extends Pick<UpdateFacts, 'kind' | 'command' | 'payment' | 'refund'> {
  /** The bot's handler calls `track` with this. */
  track?: [name: string, options: TrackOptions];
}

/** A month and a year without ads for Stars, and a printed calendar by card. Totals are in Telegram's smallest units. */
const PRICES: Weights<TelegramSum> = [
  [{ currency: 'XTR', total: 100 }, 68],
  [{ currency: 'XTR', total: 750 }, 20],
  [{ currency: 'USD', total: 1_490 }, 12],
];

const PAY_CHANCE = 0.55;
const REFUND_CHANCE = 0.05;

/** @param fromChannel The bot keeps each user's channel in its own database. */
export function shop(random: Random, fromChannel: string | undefined): Action[] {
  const actions: Action[] = [{ kind: 'callback_query', track: ['checkout', {}] }];
  if (random() >= PAY_CHANCE) return actions;
  const price = weighted(random, PRICES);
  actions.push(
    { kind: 'pre_checkout_query' },
    { kind: 'message', payment: price, track: ['purchase', { fromChannel }] },
  );
  if (random() < REFUND_CHANCE) actions.push({ kind: 'message', refund: price });
  return actions;
}
