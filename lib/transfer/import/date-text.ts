/** Dates and times as exports and spreadsheets write them. */
import { MS_PER_DAY } from '@/lib/protocol/day';
import { plainText } from './counts';

export const DATE_ORDERS = ['dmy', 'mdy', 'ymd'] as const;
export type DateOrder = (typeof DATE_ORDERS)[number];

export interface WrittenDate {
  day: number;
  /** Since midnight; null where no time is written. */
  timeMs: number | null;
  /** Ahead of UTC; null where no zone is written. */
  offsetMs: number | null;
}

const MONTHS = ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec'];
/** Spreadsheets count days from the end of 1899. */
const SERIAL_OF_1970 = 25_569;

/** In seconds, milliseconds, microseconds or nanoseconds. Python's has a fraction. */
const UNIX_TIME = /^\d{10}(\d{3}){0,3}([.,]\d+)?$/;
const TIME =
  /(?:T|,? +(?:at )?)(\d{1,2}):(\d\d)(?::(\d\d)(?:[.,]\d+)?)? ?([AP]M)? ?(?:(Z|UTC|GMT)?(?:([+-])(\d\d):?(\d\d)?)?)(?: UTC)?$/i;
const WEEKDAY = /^(mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? +| *\(?(星期|周)[一二三四五六日天]\)?$/i;
const YEAR_FIRST = /^(\d{4}) ?[-/.年] ?(\d{1,2}) ?[-/.月] ?(\d{1,2}) ?[日号.]?$|^(\d{4})(\d\d)(\d\d)$/;
const UNORDERED = /^(\d{1,2})[-/.] ?(\d{1,2})[-/.] ?(\d{4}|\d\d)(?!\d)/;
const DAY_THEN_NAME = /^(\d{1,2})(?:st|nd|rd|th|\.)?[-/ ]?([a-z]{3})[a-z]*\.?,?[-/ ]?(\d{4}|\d\d)$/i;
const NAME_THEN_DAY = /^([a-z]{3})[a-z]*\.?[-/ ](\d{1,2})(?:st|nd|rd|th)?,?[-/ ](\d{4})$/i;

function dayOf(year: number, month: number, date: number): number | null {
  const time = Date.UTC(year < 100 ? 2000 + year : year, month - 1, date);
  return month >= 1 && month <= 12 && new Date(time).getUTCDate() === date ? time / MS_PER_DAY : null;
}

function monthNamed(name = ''): number {
  return MONTHS.indexOf(name.toLowerCase()) + 1;
}

function parseDatePart(text: string, order: DateOrder | undefined): number | null {
  let match;
  if ((match = YEAR_FIRST.exec(text))) {
    const [year = 0, month = 0, date = 0] = match.slice(1).filter(Boolean).map(Number);
    return year < 100 ? null : dayOf(year, month, date);
  }
  if ((match = UNORDERED.exec(text)) && match[0] === text && order) {
    if (order === 'ymd' && (match[1]?.length !== 2 || match[3]?.length !== 2)) return null;
    const numbers = match.slice(1).map(Number);
    const part = (letter: string): number => numbers[order.indexOf(letter)] ?? 0;
    return dayOf(part('y'), part('m'), part('d'));
  }
  if ((match = DAY_THEN_NAME.exec(text))) return dayOf(Number(match[3]), monthNamed(match[2]), Number(match[1]));
  if ((match = NAME_THEN_DAY.exec(text))) return dayOf(Number(match[3]), monthNamed(match[1]), Number(match[2]));
  return null;
}

function fromInstant(time: number, offsetMs: number | null): WrittenDate {
  return { day: Math.floor(time / MS_PER_DAY), timeMs: time % MS_PER_DAY, offsetMs };
}

function cleaned(cell: string): string {
  return plainText(cell).replace(WEEKDAY, '');
}

/** Whether the cell is like `03/04/2025`, which cannot be read without knowing the order of its parts. */
export function needsOrder(cell: string): boolean {
  return !/^\d{4}/.test(cell) && cell.length <= 64 && UNORDERED.test(cleaned(cell));
}

/** Null where the cell is no date. */
export function parseDate(cell: string, order?: DateOrder): WrittenDate | null {
  if (cell.length > 64) return null;
  const text = cleaned(cell);
  if (UNIX_TIME.test(text)) return fromInstant(Number(text.slice(0, 10)) * 1000, 0);
  if (/^[3-6]\d{4}([.,]\d+)?$/.test(text)) {
    return fromInstant(Math.round((Number(text.replace(',', '.')) - SERIAL_OF_1970) * 86_400) * 1000, null);
  }
  const time = TIME.exec(text);
  const day = parseDatePart(time ? text.slice(0, time.index) : text, order);
  if (day === null) return null;
  if (!time) return { day, timeMs: null, offsetMs: null };

  const [, hours, minutes, seconds = 0, half, utc, sign, offsetHours = 0, offsetMinutes = 0] = time;
  const hour = half ? (Number(hours) % 12) + (half.toUpperCase() === 'PM' ? 12 : 0) : Number(hours);
  if (hour > 23 || Number(minutes) > 59 || Number(seconds) > 60) return null;
  const offset = (sign === '-' ? -1 : 1) * (Number(offsetHours) * 60 + Number(offsetMinutes)) * 60_000;
  const timeMs = ((hour * 60 + Number(minutes)) * 60 + Number(seconds)) * 1000;
  return { day, timeMs, offsetMs: utc || sign ? offset : null };
}
