import { exponentOf, type Money } from '@/lib/common/money';
import type { TelegramSum } from '@/sdk/src/read-update';

/**
 * Where Telegram gives a currency fewer decimals than lib/common/money.ts does, by the table in Telegram Desktop. For
 * every other currency in that table, the two agree.
 */
const TELEGRAM_EXPONENTS = new Map([
  ['BYR', 0],
  ['CVE', 0],
  ['MGA', 0],
  ['MRO', 1],
]);

export function fromTelegram({ currency, total }: TelegramSum): Money {
  const ours = exponentOf(currency);
  return { currency, minor: total * 10 ** (ours - (TELEGRAM_EXPONENTS.get(currency) ?? ours)) };
}
