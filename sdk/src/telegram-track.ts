/** Turns a call of `track` into items for `POST /api/v1/bots/{id}/events`. */
import type { TelegramSum, UpdateFacts } from './read-update';

export interface TrackOptions {
  /**
   * Money that Telegram does not report, in the currency's major unit, such as 4.99. It counts as a payment, so leave
   * it out of a step that only leads to one. Telegram's own payments count by themselves.
   */
  amount?: number | null;
  /** With `amount`: an ISO 4217 code such as `USD`, or `XTR` for Stars. */
  currency?: string | null;
  /** The channel that brought the payer, where the bot knows it. The payment is then also that channel's revenue. */
  fromChannel?: string | null;
}

export interface TrackedItem {
  /** Made from the update's id, so that an update which Telegram sends again counts once. */
  id: string;
  user?: number;
  at: number;
  kind?: string;
  /** The update itself is counted apart. */
  tracked?: true;
  amount?: number;
  currency?: string;
  fromChannel?: string;
  /** Makes the item no event: it gives `fromChannel` a payment that its update has counted already. */
  credit?: TelegramSum;
}

export interface Tracked {
  items: TrackedItem[];
  /** What was wrong with the call. Never quotes a value. */
  problems: string[];
}

// The server's own rules. It would reject the whole event for one wrong part, and could not say which call it was.
const NAME = /^[^\p{Cc}\p{Cs}]{1,64}$/u;
const NAME_RULE = 'must be text of 1 to 64 characters, without control characters';
const CURRENCY = /^[a-z]{3}$/i;
const MAX_AMOUNT = 1_000_000_000;

const OPTION_NAMES = ['amount', 'currency', 'fromChannel'];

const isName = (value: unknown): value is string => typeof value === 'string' && NAME.test(value);

/** A string says what is wrong. */
function readMoney({ amount, currency }: TrackOptions): { amount: number; currency: string } | string | undefined {
  if (amount == null && currency == null) return undefined;
  if (typeof amount !== 'number' || !(amount >= 0 && amount <= MAX_AMOUNT)) {
    return `\`amount\` must be a number from 0 to ${MAX_AMOUNT}`;
  }
  if (typeof currency !== 'string' || !CURRENCY.test(currency)) {
    return '`currency` must be a code of three letters, such as USD or XTR';
  }
  return { amount, currency };
}

/** A wrong option costs only itself: the event still counts. */
export function readTrack(update: UpdateFacts & { at: number }, name: string, options: TrackOptions): Tracked {
  if (!isName(name)) return { items: [], problems: [`track: the name ${NAME_RULE}. Nothing was counted.`] };
  const { updateId, user, at, payment, refund } = update;
  const problems: string[] = [];
  if (typeof options !== 'object' || Object.keys(options).some((key) => !OPTION_NAMES.includes(key))) {
    problems.push('track: the options are `{amount, currency, fromChannel}`. Nothing else was sent.');
  }

  const fromChannel = isName(options.fromChannel) ? options.fromChannel : undefined;
  if (options.fromChannel != null && !fromChannel) {
    problems.push(`track: \`fromChannel\` ${NAME_RULE}. The event was counted without it.`);
  }

  const event: TrackedItem = { id: `track:${updateId}:${name}`, kind: name, user, at, tracked: true };
  // The money of these updates is counted with the update, and an amount here would count it twice.
  if (payment || refund) {
    const credit = { id: `credit:${updateId}`, user, at, fromChannel, credit: payment };
    return { items: payment && fromChannel ? [event, credit] : [event], problems };
  }

  const money = readMoney(options);
  if (typeof money === 'string') problems.push(`track: ${money}. The event was counted without its money.`);
  return { items: [typeof money === 'object' ? { ...event, ...money, fromChannel } : event], problems };
}
