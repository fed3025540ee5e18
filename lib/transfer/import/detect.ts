import { SIGNATURE } from '@/lib/transfer/dump/format';
import type { Member } from '@/lib/transfer/files/unpack';
import { quoted, refusal } from '@/lib/transfer/refusal';
import type { Reading } from './formats/format';
import { goatcounter } from './formats/goatcounter';
import { plausible, plausibleDashboard } from './formats/plausible';
import { COLUMN_NAMES, totals } from './formats/totals';
import { umami } from './formats/umami';
import { rowRefusal } from './row-refusals';
import { IMPORT_KINDS } from './summary';
import { checkDistinct, findTable, readHead } from './read-table';
import { findColumn, type Table } from './table';

/** From the most particular to the most general. */
const FORMATS = [umami, goatcounter, plausible, plausibleDashboard, totals];
/** Files that carry the counts of an export. Passing over one would import the rest as if it were all. */
const ESSENTIAL_NAME = /^(imported_(visitors|pages)|visitors\.csv|website_event)/i;

function recognise(table: Table): Reading | 'unused' | undefined {
  for (const format of FORMATS) {
    const reading = format(table);
    if (reading) return reading;
  }
  return undefined;
}

/** JSON has commas and words such as "views" too, and could pass for a table. */
function refuseJson({ name }: Member, head: string): void {
  if (head.startsWith(SIGNATURE)) {
    const advice =
      'An archive makes a site or bot of its own, under "Import an archive". A backup is for footfall restore.';
    throw refusal('misplaced_archive', `${name} is a Footfall archive or backup. ${advice}`);
  }
  if (/^\s*(\[\s*)?\{\s*"/.test(head)) throw refusal('unknown_format', `${name} is JSON. Import the CSV export.`);
}

function whyUnknown(member: Member, head: string): Error {
  if (!head.trim()) return refusal('empty_file', `${member.name} is empty.`);
  if (/^--.*\ncontent-disposition: form-data/i.test(head)) {
    return refusal('unknown_format', 'The body is a form. Send the file itself, as curl --data-binary does.');
  }
  const { date, path, views, visitors } = COLUMN_NAMES;
  const near = findTable(member, head, (table) =>
    findColumn(table, [...date, ...path, ...views, ...visitors]) === undefined ? undefined : table,
  );
  if (near) {
    const cause = findColumn(near, views) === undefined ? 'noViewsColumn' : 'noDateColumn';
    const names = near.header.cells.slice(0, 8).map(quoted).join(', ');
    return rowRefusal(cause, near, near.header, null, { names });
  }
  const expected = 'an export of Plausible, Umami, GoatCounter or Google Analytics, nor a table whose header row';
  return refusal('unknown_format', `${member.name} is not ${expected} names "views" and "date" or "path".`);
}

/** The tables to read. A zip is taken for one export, of the most particular kind found in it. */
export async function detect(members: readonly Member[]): Promise<{ readings: Reading[]; ignoredFiles: string[] }> {
  const found: Reading[] = [];
  let firstProblem: Error | undefined;
  for (const member of members) {
    const head = await readHead(member);
    refuseJson(member, head);
    const reading = findTable(member, head, recognise);
    if (reading === 'unused') continue;
    if (reading) found.push(reading);
    else if (ESSENTIAL_NAME.test(member.name) && head.trim()) throw whyUnknown(member, head);
    else firstProblem ??= whyUnknown(member, head);
  }
  const kind = IMPORT_KINDS.find((candidate) => found.some((reading) => reading.kind === candidate));
  if (!kind) {
    const problem = 'This part of the export has no views by day or page. Import the whole export.';
    throw firstProblem ?? refusal('unknown_format', problem);
  }
  const isOwnSheet = (reading: Reading): boolean => kind === 'spreadsheet' && reading.kind === 'page-totals';
  const readings = found.filter((reading) => reading.kind === kind || isOwnSheet(reading));
  for (const { table, columns } of readings) checkDistinct(table, columns);
  const ignored = members.filter((member) => !readings.some(({ table }) => table.member === member));
  return { readings, ignoredFiles: ignored.map(({ name }) => name) };
}
