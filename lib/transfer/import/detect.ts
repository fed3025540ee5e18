/** Which tables of an upload to read, and how, where its owner has not said. */
import { sum } from '@/lib/common/lists';
import { fileRefusal } from '@/lib/transfer/files/file-refusals';
import type { TextMember } from '@/lib/transfer/files/text-member';
import { blogCounter } from './formats/blog-counter';
import type { Reading } from './formats/format';
import { goatcounter } from './formats/goatcounter';
import { goatcounterJson } from './formats/goatcounter-json';
import { googleReadings, isGoogleTable } from './formats/google';
import { matomo } from './formats/matomo';
import { plausible, plausibleDashboard } from './formats/plausible';
import { totals } from './formats/totals';
import { umami } from './formats/umami';
import { checkDistinct } from './read-table';
import { rowsOutside, splitTables } from './split-tables';
import { IMPORT_KINDS } from './summary';
import type { Table } from './table';
import { openTables, whyUnknown, type OpenedMember } from './tables-in-file';

/** From the most particular to the most general. */
const FORMATS = [umami, goatcounter, plausible, plausibleDashboard, matomo, blogCounter, totals];
/** Files that carry the counts of an export. Passing over one would import the rest as if it were all. */
const ESSENTIAL_NAME = /^(imported_(visitors|pages)|visitors\.csv|website_event)/i;
const JSON_NAME = /json(l|\.gz)?$/i;

function recognise(table: Table): Reading | 'unused' | undefined {
  for (const format of FORMATS) {
    const reading = format(table);
    if (reading) return reading;
  }
  return undefined;
}

/** A report that Matomo sends by mail has its pages among other tables. */
async function withoutLaterTables(reading: Reading): Promise<Reading> {
  const report = await splitTables(reading.table);
  const table = report.tables[0]?.table ?? reading.table;
  return { ...(matomo(table) as Reading), unusedRows: rowsOutside(report, [table]) };
}

/** The other lists of a JSON document may be the same views again, so they are left out, and counted. */
function withOtherLists(reading: Reading, tables: readonly Table[]): Reading {
  const others = tables.filter((table) => table !== reading.table);
  return { ...reading, unusedRows: sum(others, ({ records }) => records ?? 0) };
}

/** Empty for a file that is not understood. */
export async function readingsOf({ tables }: OpenedMember): Promise<Reading[] | 'unused'> {
  let hasTriedGoogle = false;
  for (const table of tables) {
    if (table.delimiter && !hasTriedGoogle && isGoogleTable(table)) {
      hasTriedGoogle = true;
      const readings = await googleReadings(table);
      if (readings.length) return readings;
    }
    const reading = recognise(table);
    if (reading === 'unused') return reading;
    if (!reading) continue;
    if (!table.delimiter) return [withOtherLists(reading, tables)];
    return [reading.kind === 'matomo' ? await withoutLaterTables(reading) : reading];
  }
  return [];
}

/** A zip is taken for one export, of the most particular kind found in it. */
export async function detect(members: readonly TextMember[]): Promise<Reading[]> {
  const ofGoatcounter = await goatcounterJson(members);
  if (ofGoatcounter) return ofGoatcounter;
  const found: Reading[] = [];
  let firstProblem: Error | undefined;
  const isJsonFile = ({ name }: TextMember): number => Number(JSON_NAME.test(name));
  for (const member of members.toSorted((a, b) => isJsonFile(a) - isJsonFile(b))) {
    // Beside CSV, JSON is the same counts again, or something about the export.
    if (isJsonFile(member) && found.some(({ table }) => table.delimiter)) break;
    const opened = await openTables(member);
    const readings = await readingsOf(opened);
    if (readings === 'unused') continue;
    if (readings.length) found.push(...readings);
    else if (ESSENTIAL_NAME.test(member.name) && opened.head.trim()) throw whyUnknown(opened);
    else firstProblem ??= whyUnknown(opened);
  }
  const kind = IMPORT_KINDS.find((candidate) => found.some((reading) => reading.kind === candidate));
  if (!kind) throw firstProblem ?? fileRefusal('partOfExport');
  const isOwnSheet = (reading: Reading): boolean => kind === 'spreadsheet' && reading.kind === 'page-totals';
  const readings = found.filter((reading) => reading.kind === kind || isOwnSheet(reading));
  for (const { table, columns } of readings) checkDistinct(table, columns);
  return readings;
}
