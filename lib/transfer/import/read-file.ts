import { formatDay, monthOf, monthRange } from '@/lib/common/calendar';
import type { StoredFile } from '@/lib/transfer/files/stored-file';
import { unpack } from '@/lib/transfer/files/unpack';
import { refusal } from '@/lib/transfer/refusal';
import { UNDATED } from '@/lib/transfer/store/page-sums';
import type { Calendar } from './date-column';
import { detect } from './detect';
import type { FileSums } from './file-sums';
import type { Reading } from './formats/format';
import { NOTES, SKIP_REASONS, type FileSummary } from './summary';
import { readRows } from './read-table';
import type { Row } from './table';

const SAMPLE_ROWS = 5;

export type DayRow = [day: number, views: number, visitors: number];

/** Plausible writes a row a week or a month for long periods, under the period's first day. */
function looksPeriodic(days: readonly number[]): boolean {
  const later = days.slice(1);
  const isMonthly = later.every((day) => monthRange(monthOf(day)).from === day);
  const isWeekly = later.every((day, index) => !index || day - (later[index - 1] ?? 0) === 7);
  return days.length > 3 && (isMonthly || isWeekly);
}

function columnNames({ table, columns }: Reading): string[] {
  return [...new Set(columns)].flatMap((column) =>
    column === undefined ? [] : (table.header.cells[column]?.trim().slice(0, 60) ?? []),
  );
}

/** Reads a whole upload into `sums`. It writes nothing to the site. `onProgress` gets the share read so far. */
export async function readFile(
  file: StoredFile,
  fileName: string,
  sums: FileSums,
  calendar: Calendar,
  onProgress: (share: number) => Promise<void>,
): Promise<{ summary: FileSummary; days: DayRow[] }> {
  const { readings, ignoredFiles } = await detect(await unpack(file, fileName));
  const totalBytes = readings.reduce((sum, { table }) => sum + table.member.storedBytes, 0);
  let readBytes = 0;
  const files = [];
  for (const reading of readings) {
    const entry = { name: reading.table.member.name, columns: columnNames(reading), rows: 0 };
    const batches = async function* (): AsyncGenerator<Row[]> {
      for await (const rows of readRows(reading.table, (bytes) => (readBytes += bytes))) {
        entry.rows += rows.length;
        yield rows;
        await onProgress(readBytes / totalBytes);
      }
    };
    await reading.read(batches(), sums, calendar);
    files.push(entry);
  }

  const { kind } = readings[0] as Reading;
  const days = await sums.days(kind === 'spreadsheet');
  const pages = sums.pages.pageCount();
  if (!days.length && !pages) {
    const advice = kind === 'plausible' ? ' Import the whole zip.' : '';
    throw refusal('empty_file', `${fileName} has no rows with page views by day or page.${advice}`);
  }
  if (looksPeriodic(days.map(([day]) => day))) sums.notes.add('looksPeriodic');
  const ends = [
    ...[days[0], days.at(-1)].flatMap((row) => (row ? formatDay(row[0]) : [])),
    ...(days.length ? [] : readings.flatMap(({ period }) => (period ? [period.from, period.to] : []))),
  ].sort();
  const summary: FileSummary = {
    kind,
    files,
    ignoredFiles,
    skippedRows: SKIP_REASONS.map((reason) => ({ reason, rows: sums.skipped.get(reason) ?? 0 })).filter(
      ({ rows }) => rows,
    ),
    notes: NOTES.filter((note) => sums.notes.has(note)),
    period: ends[0] ? { from: ends[0], to: ends.at(-1) ?? ends[0] } : null,
    days: days.length,
    views: days.reduce((sum, [, views]) => sum + views, 0),
    visitorDays: days.reduce((sum, [, , visitors]) => sum + visitors, 0),
    pages,
    undatedViews: sums.pages.ofDay(UNDATED).views,
    firstDays: days.slice(0, SAMPLE_ROWS).map(([day, views, visitors]) => ({ date: formatDay(day), views, visitors })),
    topPages: sums.pages.topPages(SAMPLE_ROWS).map(([path, views]) => ({ path, views })),
  };
  return { summary, days };
}
