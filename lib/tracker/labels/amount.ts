/** An event's amount. Whatever else a page passes could be personal, so it stays in the browser. */
import { warn } from '@/lib/tracker/warn';

/** As in lib/common/money.ts, which turns an amount into minor units. */
const MAX_AMOUNT = 1e9;

/** Attributes and form fields give text. `Number` alone would take an empty one for 0. */
function numberIn(amount: unknown): number {
  const isDecimalText = typeof amount === 'string' && /^\s*\d*\.?\d+\s*$/.test(amount);
  return typeof amount === 'number' || isDecimalText ? Number(amount) : NaN;
}

/** The lines that the event `name` gains. What is left out gets a warning, and the event still counts. */
export function amountLines(name: string, properties: unknown): string[] {
  const leaveOut = (what: string, reason: string): string[] => {
    warn(`the event "${name}" is sent without ${what}: ${reason}`);
    return [];
  };
  const given = properties ?? {};
  if (typeof given !== 'object') return leaveOut('its second argument', 'write {amount: 29.9, currency: "USD"}');
  const { amount, currency, ...others } = given as Record<string, unknown>;
  for (const other of Object.keys(others)) leaveOut(`"${other}"`, 'it can only have an amount and a currency');
  if (amount === undefined && currency === undefined) return [];

  const number = numberIn(amount);
  if (!(number >= 0 && number <= MAX_AMOUNT)) {
    return leaveOut('an amount', `that must be a number from 0 to ${MAX_AMOUNT}, such as 29.9`);
  }
  if (typeof currency !== 'string' || !/^[a-z]{3}$/i.test(currency)) {
    return leaveOut('an amount', 'that needs a currency of three letters, such as USD');
  }
  return [`amount=${number}`, `currency=${currency.toUpperCase()}`];
}
