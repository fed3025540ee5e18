/** Checks what an event says about money and about its user. A wrong value here leaves the rest of the event whole. */
import { NAME, NAME_RULE } from '@/lib/bots/model/bot';
import { MAX_AMOUNT, readMoney, type Money } from '@/lib/common/money';
import { LANGUAGE_TAG, MAX_TELEGRAM_TOTAL, telegramSum, type Audience } from '@/sdk/src/read-update';
import { fromTelegram } from './telegram-money';

export interface Details extends Audience {
  /** At most one of these three. */
  paid?: Money;
  refunded?: Money;
  /** Not an event, but a payment that is counted apart, given to `fromChannel`. */
  credited?: Money;
  fromChannel?: string;
  /** The update that led to this event is counted apart. */
  tracked?: boolean;
}

type Fields = Partial<Record<string, unknown>>;
/** Copies what it can read into the details, and says what is wrong with the rest. */
type Reader = (event: Fields, details: Details) => string | undefined;

const TELEGRAM_SUMS = [
  ['payment', 'paid'],
  ['refund', 'refunded'],
  ['credit', 'credited'],
] as const;
const SUM_RULE = `must be {currency, total}, with three capital letters and a whole number from 0 to ${MAX_TELEGRAM_TOTAL}`;

const readFromChannel: Reader = ({ fromChannel }, details) => {
  if (fromChannel == null) return;
  if (typeof fromChannel !== 'string' || !NAME.test(fromChannel)) return `fromChannel ${NAME_RULE}.`;
  details.fromChannel = fromChannel;
};

const readAmount: Reader = ({ amount, currency }, details) => {
  if (amount == null) return currency == null ? undefined : 'amount is required with currency.';
  if (typeof amount !== 'number') return `amount must be a number from 0 to ${MAX_AMOUNT}, without quotes.`;
  if (currency == null) return 'currency is required with amount.';
  const money = readMoney(amount, typeof currency === 'string' ? currency : '');
  if (typeof money === 'string') return money;
  details.paid = money;
};

const readTelegramSum: Reader = (event, details) => {
  const [given, another] = TELEGRAM_SUMS.filter(([field]) => event[field] != null);
  if (!given) return;
  if (another || details.paid) return 'Give only one of amount, payment, refund and credit.';
  const [field, detail] = given;
  const { currency, total }: Fields = Object(event[field]);
  const sum = telegramSum(currency, total);
  if (!sum) return `${field} ${SUM_RULE}.`;
  if (field === 'credit' && !details.fromChannel) return 'fromChannel is required with credit.';
  details[detail] = fromTelegram(sum);
};

const readTracked: Reader = ({ tracked }, details) => {
  if (tracked == null) return;
  if (typeof tracked !== 'boolean') return 'tracked must be true or false.';
  details.tracked = tracked;
};

const readLanguage: Reader = ({ language }, details) => {
  if (language == null) return;
  if (typeof language !== 'string' || !LANGUAGE_TAG.test(language))
    return 'language must be a tag such as en or pt-br.';
  details.language = language.toLowerCase();
};

const readPremium: Reader = ({ premium }, details) => {
  if (premium == null) return;
  if (typeof premium !== 'boolean') return 'premium must be true or false.';
  details.premium = premium;
};

const readChat: Reader = ({ chat }, details) => {
  if (chat == null) return;
  if (chat !== 'private' && chat !== 'group' && chat !== 'channel') return 'chat must be private, group or channel.';
  details.chat = chat;
};

/** In this order, as `readTelegramSum` looks at what the first two found. */
const READERS = [readFromChannel, readAmount, readTelegramSum, readTracked];
const READERS_WITH_AUDIENCE = [...READERS, readLanguage, readPremium, readChat];

/** Copies every sound detail of `event` into `details`, and returns the first flaw. Null counts as absent. */
export function readDetails(event: Fields, withAudience: boolean, details: Details): string | undefined {
  let firstFlaw: string | undefined;
  for (const read of withAudience ? READERS_WITH_AUDIENCE : READERS) {
    const flaw = read(event, details);
    firstFlaw ??= flaw;
  }
  return firstFlaw;
}
