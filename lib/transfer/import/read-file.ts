import { formatDay } from '@/lib/common/calendar';
import type { Encoding } from '@/lib/common/encodings';
import { isRequestError, RequestError } from '@/lib/common/errors';
import { hashPage } from '@/lib/protocol/page';
import { fileRefusal } from '@/lib/transfer/files/file-refusals';
import type { StoredFile } from '@/lib/transfer/files/stored-file';
import { TextMember } from '@/lib/transfer/files/text-member';
import { unpack } from '@/lib/transfer/files/unpack';
import { UNDATED } from '@/lib/transfer/store/page-sums';
import { columnsOffered, columnsRead, hasChosenColumns, readByChoice } from './chosen-columns';
import type { ChosenColumns } from './column-roles';
import type { Calendar } from './date-column';
import { detect } from './detect';
import type { FileSums } from './file-sums';
import type { Reading } from './formats/format';
import { looksPeriodic } from './periodic';
import { NOTES, SKIP_REASONS, type FileSummary } from './summary';
import type { Row } from './table';

const SAMPLE_ROWS = 5;
/** Their dates are those of single views or hours, however few and far apart. */
const KINDS_WITH_TIMES = ['umami', 'goatcounter'];
/** Refusals that another encoding or other columns may mend. */
const MENDABLE_CODES = ['unknown_format', 'empty_file', 'bad_row', 'bad_count', 'bad_date'];

export type DayRow = [day: number, views: number, visitors: number];

export interface ReadOptions extends ChosenColumns {
  fileName: string;
  encoding?: Encoding;
  calendar: Calendar;
  /** Gets the share read so far. */
  onProgress(share: number): Promise<void>;
}

function columnNames({ table, columns }: Reading): string[] {
  return [...new Set(columns)].flatMap((column) =>
    column === undefined ? [] : (table.header.cells[column]?.trim().slice(0, 60) ?? []),
  );
}

/** Of a zip's files, those in plain ASCII pass for UTF-8 and say nothing about the others. */
function encodingOf(members: readonly TextMember[]): Encoding {
  return members.find(({ encoding }) => encoding && encoding !== 'utf-8')?.encoding ?? 'utf-8';
}

async function readTables(
  readings: readonly Reading[],
  sums: FileSums,
  { calendar, onProgress }: ReadOptions,
): Promise<FileSummary['files']> {
  const totalBytes = readings.reduce((sum, { table }) => sum + table.member.storedBytes, 0);
  let readBytes = 0;
  const files = [];
  for (const reading of readings) {
    const entry = { name: reading.table.member.name, columns: columnNames(reading), rows: 0 };
    const batches = async function* (): AsyncGenerator<Row[]> {
      for await (const rows of reading.table.rows((bytes) => (readBytes += bytes))) {
        entry.rows += rows.length;
        yield rows;
        await onProgress(readBytes / totalBytes);
      }
    };
    await reading.read(batches(), sums, calendar);
    sums.skip('laterTable', reading.unusedRows ?? 0);
    files.push(entry);
  }
  return files;
}

async function readMembers(
  members: TextMember[],
  sums: FileSums,
  options: ReadOptions,
): Promise<{ summary: FileSummary; days: DayRow[] }> {
  const readings = await (hasChosenColumns(options) ? readByChoice(members, options) : detect(members));
  const files = await readTables(readings, sums, options);
  const used = readings.map(({ table }) => table.member);

  const { kind } = readings[0] as Reading;
  const days = await sums.days(kind === 'spreadsheet');
  const pages = sums.pages.pageCount();
  if (!days.length && !pages) {
    throw fileRefusal(kind === 'plausible' ? 'noPlausibleRows' : 'noRows', { file: options.fileName });
  }
  if (!KINDS_WITH_TIMES.includes(kind) && looksPeriodic(days.map(([day]) => day))) sums.notes.add('looksPeriodic');
  const ends = [
    ...[days[0], days.at(-1)].flatMap((row) => (row ? formatDay(row[0]) : [])),
    ...(days.length ? [] : readings.flatMap(({ period }) => (period ? [period.from, period.to] : []))),
  ].sort();
  const summary: FileSummary = {
    kind,
    files,
    encoding: encodingOf(used),
    table: columnsRead(readings),
    ignoredFiles: members.filter((member) => !used.includes(member)).map(({ name }) => name),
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
    topPages: sums.pages
      .topPages(SAMPLE_ROWS)
      .map(([path, views]) => ({ path, views, title: sums.titles.get(hashPage(path))?.title })),
  };
  return { summary, days };
}

/** Adds to a refusal what the owner may choose instead: the encoding, and the columns of a single table. */
async function withChoices(error: unknown, members: TextMember[]): Promise<unknown> {
  if (!isRequestError(error) || !MENDABLE_CODES.includes(error.code)) return error;
  const [member, another] = members;
  // A file that cannot be opened is refused once more here, and has no columns.
  const table = member && !another ? await columnsOffered(member).catch(() => undefined) : undefined;
  const details = { ...error.details, encoding: encodingOf(members), table };
  return new RequestError(error.status, error.code, error.message, undefined, details);
}

/** Reads a whole upload into `sums`. It writes nothing to the site. */
export async function readFile(
  file: StoredFile,
  sums: FileSums,
  options: ReadOptions,
): Promise<{ summary: FileSummary; days: DayRow[] }> {
  const members = (await unpack(file, options.fileName)).map((member) => new TextMember(member, options.encoding));
  try {
    return await readMembers(members, sums, options);
  } catch (error) {
    throw await withChoices(error, members);
  }
}
