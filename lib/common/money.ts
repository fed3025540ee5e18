/** People and programs give amounts in a currency's major unit. They are stored and added as whole minor units. */

export interface Money {
  currency: string;
  /** Such as cents. */
  minor: number;
}

/** In major units of any currency. The tracker has the same limit. */
export const MAX_AMOUNT = 1_000_000_000;

/**
 * ISO 4217's currencies that do not have two decimals, and Telegram Stars. Stored amounts depend on this, so an entry
 * never changes, and it is not taken from `Intl`, whose figures differ from the standard and between versions.
 */
const CURRENCIES_BY_EXPONENT = {
  0: 'BIF CLP DJF GNF ISK JPY KMF KRW PYG RWF UGX UYI VND VUV XAF XOF XPF XTR',
  3: 'BHD IQD JOD KWD LYD OMR TND',
  4: 'CLF UYW',
};
const USUAL_EXPONENT = 2;

const EXPONENTS = new Map(
  Object.entries(CURRENCIES_BY_EXPONENT).flatMap(([exponent, codes]) =>
    codes.split(' ').map((code): [string, number] => [code, Number(exponent)]),
  ),
);

/** How many decimals a currency has. */
export function exponentOf(currency: string): number {
  return EXPONENTS.get(currency) ?? USUAL_EXPONENT;
}

/** Rounds to the nearest minor unit, and a half upwards. A string says what is wrong. */
export function readMoney(amount: number, code: string): Money | string {
  if (!/^[a-z]{3}$/i.test(code)) return 'The currency must be a code of three letters, such as USD.';
  if (!(amount >= 0 && amount <= MAX_AMOUNT)) return `The amount must be a number from 0 to ${MAX_AMOUNT}.`;
  const currency = code.toUpperCase();
  // The point is moved in the decimal digits, because in binary 1.005 * 100 is less than 100.5.
  const [digits, power] = amount.toExponential().split('e');
  return { currency, minor: Math.round(Number(`${digits}e${Number(power) + exponentOf(currency)}`)) };
}

export function toMajor({ currency, minor }: Money): number {
  return minor / 10 ** exponentOf(currency);
}
