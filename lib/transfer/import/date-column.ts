import { LRUCache } from 'lru-cache';
import { formatDay } from '@/lib/common/calendar';
import { dayNumber, MS_PER_DAY } from '@/lib/protocol/day';
import { DATE_ORDERS, needsOrder, parseDate, type DateOrder, type WrittenDate } from './date-text';
import { cellAt, readRows, rowRefusal, type Row, type Table } from './table';

export interface Calendar {
  timeZone: string;
  today: number;
  /** As the user named it. */
  dateOrder: DateOrder | undefined;
}

/** Older dates are placeholders, such as 1970-01-01, or slips of the hand. */
const FIRST_DAY = Date.UTC(1995, 0, 1) / MS_PER_DAY;
/** Every zone's midnight falls on a quarter hour. */
const MS_PER_QUARTER_HOUR = 900_000;

/** Turns the cells of one column into days of the site's calendar. */
export class DateColumn {
  private order: DateOrder | undefined;
  private readonly quarterHours: LRUCache<number, number>;

  constructor(
    private readonly table: Table,
    private readonly column: number,
    private readonly calendar: Calendar,
  ) {
    this.order = calendar.dateOrder;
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
    for await (const rows of readRows(this.table)) {
      for (const row of rows) {
        const cell = cellAt(row, this.column);
        if (!needsOrder(cell)) continue;
        const dayIn = (order: DateOrder): number => parseDate(cell, order)?.day ?? NaN;
        // Year first is rare enough to be ruled out by giving a future date. Day and month are never guessed that way.
        const fitting = orders.filter((order) => dayIn(order) <= (order === 'ymd' ? this.calendar.today : Infinity));
        if (!fitting.length) throw this.refuse(row, 'is not a date.');
        if (fitting.length === 1) return fitting[0] as DateOrder;
        if (new Set(fitting.map(dayIn)).size > 1) doubtful ??= row;
        orders = fitting;
      }
    }
    const days = orders.map((order) => doubtful && parseDate(cellAt(doubtful, this.column), order)?.day);
    if (!doubtful) return orders[0] as DateOrder;
    const readings = orders.map((order, index) => `${formatDay(days[index] ?? 0)} with dateOrder=${order}`);
    const problem = `is ambiguous. Name the order: it is ${readings.join(', or ')}.`;
    throw rowRefusal('ambiguous_date', this.table, doubtful, this.column, problem);
  }

  private refuse(row: Row, problem: string): Error {
    return rowRefusal('bad_date', this.table, row, this.column, problem);
  }

  private written(row: Row): WrittenDate {
    const cell = cellAt(row, this.column);
    const date = parseDate(cell, this.order);
    if (date) return date;
    throw this.refuse(row, `is not a date${needsOrder(cell) ? ` in the order ${this.order}` : ''}. Write YYYY-MM-DD.`);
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
    if (this.isFuture(day)) throw this.refuse(row, 'is in the future.');
    if (day < FIRST_DAY) throw this.refuse(row, `is before ${formatDay(FIRST_DAY)}.`);
    return day;
  }
}
