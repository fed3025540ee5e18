import { useLocale } from 'next-intl';
import type { Locale } from '@/lib/common/locale';
import { exponentOf } from '@/lib/common/money';
import { STARS } from './stars';

/** How a chart or headline writes its numbers. A name rather than a function, so that it can be a prop. */
export type Unit = 'count' | 'decimal' | 'percent' | 'duration' | 'bytes';

export interface Format {
  /** 12,345 */
  count(value: number): string;
  /** 12.3K, 1.2万 */
  compact(value: number): string;
  /** 1.84 */
  decimal(value: number): string;
  /** With exactly that many decimals: 1.50 */
  fixed(value: number, decimals: number): string;
  /** Of a fraction: 43%, 4.3%, 0.043% */
  percent(value: number): string;
  /** Of milliseconds: 340 ms, 1.2 s */
  duration(value: number): string;
  bytes(value: number): string;
  /** Of an amount in the currency's major unit: $29.90, 250 Stars */
  money(amount: number, currency: string, decimals?: number): string;
  /** Of `YYYY-MM-DD`. */
  day(date: string, style?: 'short' | 'medium' | 'full'): string;
  days(from: string, to: string): string;
  /** Of `YYYY-MM` or a day in it. */
  month(date: string): string;
  /** An instant, with the zone named. */
  time(at: Date | number | string, timeZone?: string): string;
}

const DAY_STYLES = {
  short: { month: 'short', day: 'numeric' },
  medium: { year: 'numeric', month: 'short', day: 'numeric' },
  full: { weekday: 'short', year: 'numeric', month: 'short', day: 'numeric' },
} as const;

const BYTE_UNITS = ['B', 'KB', 'MB', 'GB', 'TB'];

/** Node and browsers disagree on which kind of space goes into a date, which would break hydration. */
const plainSpaces = (text: string): string => text.replace(/\s/g, ' ');

function createFormat(locale: Locale): Format {
  const numbers = (options: Intl.NumberFormatOptions): ((value: number) => string) =>
    new Intl.NumberFormat(locale, options).format;
  const dates = (options: Intl.DateTimeFormatOptions): ((date: string) => string) => {
    const { format } = new Intl.DateTimeFormat(locale, { timeZone: 'UTC', ...options });
    return (date) => plainSpaces(format(new Date(date)));
  };
  const count = numbers({ maximumFractionDigits: 0 });
  const tenths = numbers({ maximumFractionDigits: 1 });
  const decimal = numbers({ maximumFractionDigits: 2 });
  const fixed = (value: number, digits: number, options?: Intl.NumberFormatOptions): string =>
    numbers({ ...options, minimumFractionDigits: digits, maximumFractionDigits: digits })(value);
  const wholePercent = numbers({ style: 'percent' });
  const smallPercent = numbers({ style: 'percent', maximumSignificantDigits: 2 });
  const day = { short: dates(DAY_STYLES.short), medium: dates(DAY_STYLES.medium), full: dates(DAY_STYLES.full) };
  return {
    count,
    decimal,
    fixed,
    compact: numbers({ notation: 'compact', maximumFractionDigits: 1 }),
    percent: (value) => (Math.abs(value) < 0.1 ? smallPercent(value) : wholePercent(value)),
    duration: (ms) => (ms < 999.5 ? `${count(ms)} ms` : `${tenths(ms / 1000)} s`),
    bytes(value) {
      const power = Math.min(BYTE_UNITS.length - 1, Math.floor(Math.log10(Math.max(1, value)) / 3));
      return `${tenths(value / 1000 ** power)} ${BYTE_UNITS[power]}`;
    },
    money(amount, currency, digits = exponentOf(currency)) {
      if (currency !== STARS.code) return fixed(amount, digits, { style: 'currency', currency });
      const number = fixed(amount, digits);
      return `${number} ${number === '1' && locale === 'en' ? STARS.singular : STARS.name}`;
    },
    day: (date, style = 'medium') => day[style](date),
    days(from, to) {
      if (from === to) return day.medium(from);
      if (from.slice(0, 4) !== to.slice(0, 4)) return `${day.medium(from)} – ${day.medium(to)}`;
      // The year is written once, on the side where the language puts it.
      return locale === 'en' ? `${day.short(from)} – ${day.medium(to)}` : `${day.medium(from)} – ${day.short(to)}`;
    },
    month: dates({ year: 'numeric', month: 'short' }),
    time(at, timeZone = 'UTC') {
      const clock = { hour: '2-digit', minute: '2-digit', hourCycle: 'h23', timeZoneName: 'short' } as const;
      return plainSpaces(new Date(at).toLocaleString(locale, { ...DAY_STYLES.medium, ...clock, timeZone }));
    },
  };
}

const formats = new Map<Locale, Format>();

export function formatFor(locale: Locale): Format {
  const format = formats.get(locale) ?? createFormat(locale);
  formats.set(locale, format);
  return format;
}

/** For client components and server components that are not async. */
export function useFormat(): Format {
  return formatFor(useLocale());
}
