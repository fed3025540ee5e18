import { LRUCache } from 'lru-cache';
import { formatDay } from '@/lib/common/calendar';
import { MS_PER_QUARTER_HOUR } from '@/lib/common/clock';
import { dayNumber, MS_PER_DAY } from '@/lib/protocol/day';
import { OTHER_UNIT } from './column-names';
import { plainText } from './counts';
import { DATE_ORDERS, needsOrder, parseDate, type DateOrder, type WrittenDate } from './date-text';
import { rowRefusal } from './row-refusals';
import { statedPeriod, type StatedPeriod } from './stated-period';
import { cellAt, type Row, type Table } from './table';

export interface Calendar {
  timeZone: string;
  today: number;
  /** As the user named it. */
  dateOrder: DateOrder | undefined;
}

/** Older dates are placeholders, such as 1970-01-01, or slips of the hand. */
const FIRST_DAY = Date.UTC(1995, 0, 1) / MS_PER_DAY;

/** Turns the cells of one column into days of the site's calendar. */
export class DateColumn {
  private order: DateOrder | undefined;
  private readonly period: StatedPeriod | undefined;
  /** Whether small numbers are days since the period's start, as in Google's "Nth day". */
  private countsFromStart: boolean;
  private readonly quarterHours: LRUCache<number, number>;

  constructor(
    private readonly table: Table,
    private readonly column: number,
    private readonly calendar: Calendar,
  ) {
    this.order = calendar.dateOrder;
    this.period = statedPeriod(table.preamble);
    this.countsFromStart = table.keys[column] === 'nthday';
    this.quarterHours = new LRUCache({
      max: 100_000,
      memoMethod: (quarter) => dayNumber(quarter * MS_PER_QUARTER_HOUR, calendar.timeZone),
    });
  }

  /** Call before reading a batch. At the first date like 03/04/2025 it searches the file for one that shows the order. */
  async prepare(rows: readonly Row[]): Promise<void> {
    if (!this.order && rows.some((row) => needsOrder(cellAt(row, this.column)))) this.order = await this.findOrder();
  }

  private async findOrder(): Promise<DateOrder> {
    let orders: readonly DateOrder[] = DATE_ORDERS;
    let doubtful: Row | undefined;
    for await (const rows of this.table.rows()) {
      for (const row of rows) {
        const cell = cellAt(row, this.column);
        if (!needsOrder(cell)) continue;
        const dayIn = (order: DateOrder): number => parseDate(cell, order)?.day ?? NaN;
        // Year first is rare enough to be ruled out by giving a future date. Day and month are never guessed that way.
        const fitting = orders.filter((order) => dayIn(order) <= (order === 'ymd' ? this.calendar.today : Infinity));
        const inPeriod = fitting.filter((order) => this.isInPeriod(dayIn(order)));
        if (inPeriod.length === 1) return inPeriod[0] as DateOrder;
        if (!fitting.length) throw rowRefusal('notDate', this.table, row, this.column);
        if (fitting.length === 1) return fitting[0] as DateOrder;
        if (new Set(fitting.map(dayIn)).size > 1) doubtful ??= row;
        orders = fitting;
      }
    }
    if (!doubtful) return orders[0] as DateOrder;
    const cell = cellAt(doubtful, this.column);
    const readings = orders.map((order) => [order, formatDay(parseDate(cell, order)?.day ?? 0)]);
    const error = rowRefusal('ambiguousDate', this.table, doubtful, this.column, Object.fromEntries(readings));
    // A page has buttons for this.
    const choices = readings.map(([order, date]) => `${date} with dateOrder=${order}`);
    error.message += ` Name the order: it is ${choices.join(', or ')}.`;
    throw error;
  }

  private isInPeriod(day: number): boolean {
    return this.period !== undefined && day >= this.period.from && day <= this.period.to;
  }

  /** Google writes `0000`, and a spreadsheet saves that as `0`. A day of the month is neither. */
  private nthDay(row: Row): WrittenDate | null {
    if (!this.period || OTHER_UNIT.test(this.table.header.cells[this.column] ?? '')) return null;
    const text = plainText(cellAt(row, this.column));
    this.countsFromStart ||= /^(0|0\d{3})$/.test(text);
    if (!this.countsFromStart || !/^\d{1,4}$/.test(text)) return null;
    const day = this.period.from + Number(text);
    if (this.isInPeriod(day)) return { day, timeMs: null, offsetMs: null };
    throw rowRefusal('afterPeriod', this.table, row, this.column, { date: formatDay(this.period.to) });
  }

  private written(row: Row): WrittenDate {
    const cell = cellAt(row, this.column);
    const date = this.nthDay(row) ?? parseDate(cell, this.order);
    if (date) return date;
    if (!this.order || !needsOrder(cell)) throw rowRefusal('notDate', this.table, row, this.column);
    throw rowRefusal('notDateInOrder', this.table, row, this.column, { order: this.order });
  }

  private localDay({ day, timeMs, offsetMs }: WrittenDate): number {
    const instant = day * MS_PER_DAY + (timeMs ?? 0) - (offsetMs ?? 0);
    return this.quarterHours.memo(Math.floor(instant / MS_PER_QUARTER_HOUR));
  }

  /** The day that a row of totals is about. Midnight is how programs write a plain date, whatever zone they add. */
  dayOfTotal(row: Row): number {
    const date = this.written(row);
    return date.timeMs && date.offsetMs !== null ? this.localDay(date) : date.day;
  }

  /** The day on which a hit came. A time without a zone is UTC. */
  dayOfHit(row: Row): number {
    const date = this.written(row);
    return date.timeMs === null ? date.day : this.localDay(date);
  }

  /** Tomorrow passes, as the other counter may have kept a zone further east. */
  isFuture(day: number): boolean {
    return day > this.calendar.today + 1;
  }

  checked(row: Row, day: number): number {
    if (this.isFuture(day)) throw rowRefusal('futureDate', this.table, row, this.column);
    if (day < FIRST_DAY) throw rowRefusal('earlyDate', this.table, row, this.column, { date: formatDay(FIRST_DAY) });
    return day;
  }
}
