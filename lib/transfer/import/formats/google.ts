/** Reports of Google Analytics 4 and Universal Analytics: tables under comments that state their period. */
import { formatDay } from '@/lib/common/calendar';
import { COLUMN_NAMES, findDateColumn, headings, OTHER_UNIT } from '@/lib/transfer/import/column-names';
import { readCount } from '@/lib/transfer/import/counts';
import { DateColumn } from '@/lib/transfer/import/date-column';
import { checkWidth } from '@/lib/transfer/import/read-table';
import { rowRefusal } from '@/lib/transfer/import/row-refusals';
import { isHeading, rowsOutside, splitTables } from '@/lib/transfer/import/split-tables';
import { statedPeriod } from '@/lib/transfer/import/stated-period';
import { cellAt, columnKey, findColumn, type Row, type Table } from '@/lib/transfer/import/table';
import type { Reading, Roles } from './format';
import { readingOfTotals } from './totals-reader';

/** "Nth day" and "Day Index" are put in many ways, but each language's has its word for a day. */
const DAY_WORD =
  /(?<!\p{L})(day|tag(es\p{L}*)?|jours?|d[ií]as?|giorn[oi]|dag\p{L}*|dzień|dni|gün|день|дн[ея]й?)(?!\p{L})|[天日일]/iu;
/** So is "Page path and screen class". A path alone may be a referrer's or a folder's. */
const PATH_WORD =
  /path|pfad|chemin|ruta|caminho|percorso|pad\b|ścieżka|yolu|sökväg|sti\b|polku|cesta|jalur|đường dẫn|путь|шлях|路径|路徑|パス|경로/i;
const SCREEN_WORD =
  /screen|s[ck]h?[eiäæj]+rm|[eé][ck]r[aã]|pantalla|\btela\b|näyt|obrazov|layar|màn hình|[эе]кран|屏幕|畫面|螢幕|スクリーン|화면/i;
const METRICS = [...COLUMN_NAMES.views, ...COLUMN_NAMES.visitors];
const COMPARISON = headings('segment, date range, 细分, 日期范围, Zeitraum, Plage de dates, Segmento');

export function isGoogleTable(table: Table): boolean {
  const isUnderPeriod = isHeading(table.header) && statedPeriod(table.preamble) !== undefined;
  return isUnderPeriod || table.keys.includes('pagepathandscreenclass');
}

/** Some metrics are about days too, such as "7-day active users". */
function isDayHeading(heading: string): boolean {
  const key = columnKey(heading);
  const isMetric = /\d/.test(key) || METRICS.some((metric) => key.includes(metric));
  return DAY_WORD.test(heading) && !OTHER_UNIT.test(heading) && !isMetric && !COMPARISON.includes(key);
}

function findDayColumn(table: Table): number | undefined {
  const column = table.header.cells.findIndex(isDayHeading);
  return findDateColumn(table) ?? (column < 0 ? undefined : column);
}

function findPathColumn(table: Table): number | undefined {
  const column = table.header.cells.findIndex((heading) => PATH_WORD.test(heading) && SCREEN_WORD.test(heading));
  return findColumn(table, COLUMN_NAMES.path) ?? (column < 0 ? undefined : column);
}

/** A comparison has a row for each segment or range, and the same views may be in several. */
async function* withoutComparison(table: Table, batches: AsyncIterable<Row[]>): AsyncGenerator<Row[]> {
  const columns = table.keys.flatMap((key, column) => (COMPARISON.includes(key) ? [column] : []));
  const firsts = new Map<number, string>();
  for await (const rows of batches) {
    for (const column of columns) {
      for (const row of rows.filter((candidate) => cellAt(candidate, column))) {
        if (!firsts.has(column)) firsts.set(column, cellAt(row, column));
        if (firsts.get(column) !== cellAt(row, column)) throw rowRefusal('comparison', table, row, column);
      }
    }
    yield rows;
  }
}

export function readingOfGoogle(table: Table, columns: Roles): Reading {
  const reading = readingOfTotals('google-analytics', table, columns);
  const period = statedPeriod(table.preamble);
  return {
    ...reading,
    period: period && { from: formatDay(period.from), to: formatDay(period.to) },
    withRoles: (roles) => readingOfGoogle(table, roles),
    read: (batches, sums, calendar) => reading.read(withoutComparison(table, batches), sums, calendar),
  };
}

function readingOfViews(table: Table): Reading | undefined {
  const [date, path] = [findDayColumn(table), findPathColumn(table)];
  const [views, visitors] = [findColumn(table, COLUMN_NAMES.views), findColumn(table, COLUMN_NAMES.visitors)];
  if (views === undefined || (date ?? path) === undefined) return undefined;
  return readingOfGoogle(table, { date, path, views, visitors });
}

function readingOfVisitors(table: Table): Reading | undefined {
  const [date, visitors] = [findDayColumn(table), findColumn(table, COLUMN_NAMES.visitors)];
  if (date === undefined || visitors === undefined || findPathColumn(table) !== undefined) return undefined;
  return {
    kind: 'google-analytics',
    table,
    columns: [date, visitors],
    async read(batches, sums, calendar) {
      const dates = new DateColumn(table, date, calendar);
      for await (const rows of batches) {
        await dates.prepare(rows);
        for (const row of rows) {
          checkWidth(table, row);
          const count = /\d/.test(cellAt(row, date)) ? readCount(table, row, visitors) : null;
          if (count) sums.addVisitors(dates.checked(row, dates.dayOfTotal(row)), count);
          else sums.skip('noCounts');
        }
      }
    },
  };
}

/**
 * The first table of pages, of views by day and of users by day, where they are of one period. Later ones are about a
 * part of the same views, or about a period to compare with. Users without views make no day.
 */
export async function googleReadings(first: Table): Promise<Reading[]> {
  const report = await splitTables(first);
  const all = report.tables.map(({ table }) => table);
  const periodOf = ({ preamble }: Table): string => JSON.stringify(statedPeriod(preamble));
  const lead = all.find(readingOfViews);
  if (!lead) return [];
  const tables = all.filter((table) => periodOf(table) === periodOf(lead));
  const withViews = tables.flatMap((table) => readingOfViews(table) ?? []);
  const pages = withViews.find(({ roles }) => roles?.path !== undefined);
  const days = withViews.find(({ roles }) => roles?.path === undefined);
  const lacksVisitors = days && days.roles?.visitors === undefined;
  const visitors = lacksVisitors ? tables.map(readingOfVisitors).find(Boolean) : undefined;
  const readings = [pages, days, visitors].filter((reading) => reading !== undefined);
  const unusedRows = rowsOutside(
    report,
    readings.map(({ table }) => table),
  );
  return readings.map((reading, index) => (index ? reading : { ...reading, unusedRows }));
}
