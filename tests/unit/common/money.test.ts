import fc from 'fast-check';
import { expect, test } from 'vitest';
import { exponentOf, MAX_AMOUNT, readMoney, toMajor, type Money } from '@/lib/common/money';

test.each([
  [29.9, 'USD', 2990],
  [19.99, 'USD', 1999],
  [0.1 + 0.2, 'EUR', 30],
  [29.9 * 3, 'EUR', 8970],
  [1.005, 'USD', 101],
  [1e-7, 'USD', 0],
  [1200, 'JPY', 1200],
  [99.5, 'JPY', 100],
  [1.234, 'KWD', 1234],
  [250, 'XTR', 250],
  [990.5, 'HUF', 99_050],
  [MAX_AMOUNT, 'CLF', 1e13],
])('%d %s is %d minor units', (amount, currency, minor) => {
  expect(readMoney(amount, currency)).toEqual({ currency, minor });
});

test('a code may be in small letters', () => {
  expect(readMoney(5, 'jpy')).toEqual({ currency: 'JPY', minor: 5 });
});

test.each([-1, NaN, Infinity, MAX_AMOUNT + 1])('the amount %d is refused', (amount) => {
  expect(readMoney(amount, 'USD')).toMatch(/^The amount/);
});

test.each(['', '$', 'US', 'USDT', 'US1', 'USD\n', '人民币'])('the currency %j is refused', (currency) => {
  expect(readMoney(1, currency)).toMatch(/^The currency/);
});

test('every amount that a currency can express is read exactly, and given back as it was written', () => {
  const currencies = fc.constantFrom('USD', 'JPY', 'KWD', 'CLF', 'XTR');
  fc.assert(
    fc.property(currencies, fc.nat(MAX_AMOUNT - 1), fc.stringMatching(/^\d{4}$/), (currency, whole, digits) => {
      const decimals = digits.slice(0, exponentOf(currency));
      const amount = Number(`${whole}.${decimals}`);
      const money = readMoney(amount, currency) as Money;
      expect(money.minor).toBe(Number(`${whole}${decimals}`));
      expect(toMajor(money)).toBe(amount);
    }),
    { numRuns: 3000 },
  );
});
