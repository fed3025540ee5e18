import { expect, it } from 'vitest';
import { formatFor } from '@/components/i18n/format';

it.each([
  ['en', 26_950, 'XTR', undefined, '26,950 Stars'],
  ['en', 1, 'XTR', undefined, '1 Star'],
  ['en', 1, 'XTR', 1, '1.0 Stars'],
  ['en', 9.44, 'XTR', 1, '9.4 Stars'],
  ['zh-CN', 1, 'XTR', undefined, '1 Stars'],
  ['en', 29.9, 'USD', undefined, '$29.90'],
  ['zh-CN', 29.9, 'CNY', undefined, '¥29.90'],
] as const)('in %s, writes %d %s with %s decimals as %s', (locale, amount, currency, decimals, text) => {
  expect(formatFor(locale).money(amount, currency, decimals)).toBe(text);
});
