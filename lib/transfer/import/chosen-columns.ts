/** Reads any table by the columns that its owner names, and tells them what there is to choose from. */
import { fileRefusal } from '@/lib/transfer/files/file-refusals';
import type { TextMember } from '@/lib/transfer/files/text-member';
import { excerpt } from '@/lib/transfer/refusal';
import { COLUMN_NAMES, findDateColumn } from './column-names';
import { COLUMN_ROLES, EACH_ROW, type ChosenColumns, type ColumnRole } from './column-roles';
import { readingsOf } from './detect';
import type { Reading } from './formats/format';
import { isGoogleTable, readingOfGoogle } from './formats/google';
import { readingOfSheet } from './formats/totals';
import { readingOfLog } from './formats/view-log';
import { checkDistinct } from './read-table';
import { rowRefusal } from './row-refusals';
import { rowsOutside, splitTables } from './split-tables';
import type { TableColumns } from './summary';
import { columnKey, findColumn, type Table } from './table';
import { listedHeadings, openTables, unknownTable, whyUnknown, type OpenedMember } from './tables-in-file';

const MAX_OFFERED_COLUMNS = 200;
/** Their rows are single views, or parts of a larger export. */
const FIXED_KINDS = ['umami', 'goatcounter', 'plausible'];

type Roles = Partial<Record<ColumnRole, number>>;

/** A table, with its columns as they are read where none is chosen. */
interface Offer {
  table: Table;
  roles: Roles;
  reading?: Reading;
}

export function hasChosenColumns(chosen: ChosenColumns): boolean {
  return COLUMN_ROLES.some((role) => chosen[`${role}Column`] !== undefined);
}

/** A number beyond the last column can only be a heading, such as a year. */
function columnCalled(table: Table, name: string): number | undefined {
  if (/^[1-9]\d*$/.test(name) && Number(name) <= table.keys.length) return Number(name) - 1;
  const exact = table.header.cells.findIndex((heading) => heading.trim() === name);
  return exact >= 0 ? exact : findColumn(table, [columnKey(name)].filter(Boolean));
}

function offerByHeadings(table: Table): Offer {
  const [path, views, visitors] = (['path', 'views', 'visitors'] as const).map((role) =>
    findColumn(table, COLUMN_NAMES[role]),
  );
  return { table, roles: { date: findDateColumn(table), path, views, visitors } };
}

/** The table that columns are counted in. */
async function offerOf(opened: OpenedMember): Promise<Offer | undefined> {
  const readings = await readingsOf(opened);
  const reading = readings === 'unused' ? undefined : readings[0];
  if (reading) return { table: reading.table, roles: reading.roles ?? {}, reading };
  const table = unknownTable(opened);
  return table && offerByHeadings(table);
}

/** Where the usual table lacks a heading that was named, the first that has them all. */
async function chosenOffer(opened: OpenedMember, chosen: ChosenColumns): Promise<Offer | undefined> {
  const names = COLUMN_ROLES.map((role) => chosen[`${role}Column`] ?? '').filter((name) => /\D/.test(name));
  const hasAll = (table: Table): boolean => names.every((name) => columnCalled(table, name) !== undefined);
  const usual = await offerOf(opened);
  const other = usual && hasAll(usual.table) ? undefined : opened.tables.find((table) => names.length && hasAll(table));
  return other ? offerByHeadings(other) : usual;
}

function chosenRoles({ table, roles }: Offer, chosen: ChosenColumns): Roles {
  const named: Roles = {};
  for (const role of COLUMN_ROLES) {
    const name = chosen[`${role}Column`];
    if (name === undefined) continue;
    const column = name ? columnCalled(table, name) : undefined;
    if (name && column === undefined) {
      throw rowRefusal('noSuchColumn', table, table.header, null, {
        name: excerpt(name),
        names: listedHeadings(table),
      });
    }
    if (column !== undefined && Object.values(named).includes(column))
      throw rowRefusal('chosenTwice', table, table.header, column);
    if (column !== undefined && /\D/.test(name)) checkDistinct(table, [column]);
    named[role] = column;
  }
  const left = Object.entries(roles).filter(([, column]) => !Object.values(named).includes(column));
  return { ...Object.fromEntries(left), ...named };
}

async function readingOf(offer: Offer, chosen: ChosenColumns, isLog: boolean): Promise<Reading> {
  const { table, reading } = offer;
  const roles = chosenRoles(offer, chosen);
  const { views, date, path } = roles;
  if (isLog && (date ?? path) !== undefined) return readingOfLog(table, roles);
  if (views === undefined || (date ?? path) === undefined) {
    const cause = views === undefined && !isLog ? 'noViewsColumn' : 'noDateColumn';
    throw rowRefusal(cause, table, table.header, null, { names: listedHeadings(table) });
  }
  const columns = { ...roles, views };
  const unusedRows = reading?.unusedRows;
  // A counter's own rules for its rows hold as long as the rows are about the same days and pages.
  const isSameRows = date === offer.roles.date && path === offer.roles.path;
  if (reading?.withRoles && isSameRows) return { ...reading.withRoles(columns), unusedRows };
  if (!table.delimiter || !isGoogleTable(table)) return { ...readingOfSheet(table, columns), unusedRows };
  const report = await splitTables(table);
  const own = report.tables[0]?.table ?? table;
  return { ...readingOfGoogle(own, columns), unusedRows: unusedRows ?? rowsOutside(report, [own]) };
}

/** A zip may hold several tables with the same headings, such as one for each year. */
export async function readByChoice(members: readonly TextMember[], given: ChosenColumns): Promise<Reading[]> {
  const isLog = given.viewsColumn === EACH_ROW;
  // A column that is headed as visitors holds counts, and would pass for ids.
  const chosen = isLog ? { ...given, viewsColumn: '', visitorsColumn: given.visitorsColumn ?? '' } : given;
  const offers: Offer[] = [];
  let firstProblem: Error | undefined;
  for (const member of members) {
    const opened = await openTables(member);
    const offer = await chosenOffer(opened, chosen);
    if (offer) offers.push(offer);
    else firstProblem ??= whyUnknown(opened);
  }
  if (!offers.length) throw firstProblem ?? fileRefusal('partOfExport');
  if (new Set(offers.map(({ table }) => table.keys.join())).size > 1) throw fileRefusal('severalTables');
  return Promise.all(offers.map((offer) => readingOf(offer, chosen, isLog)));
}

function columnsOf(table: Table, roles: Roles): TableColumns {
  const used: Roles = {};
  for (const role of COLUMN_ROLES) if (roles[role] !== undefined) used[role] = roles[role] + 1;
  return { headings: table.header.cells.slice(0, MAX_OFFERED_COLUMNS).map((cell) => excerpt(cell.trim())), used };
}

/** Of an upload that was read, where it is one table of counts. */
export function columnsRead([reading, another]: readonly Reading[]): TableColumns | undefined {
  if (!reading?.roles || another || FIXED_KINDS.includes(reading.kind)) return undefined;
  return columnsOf(reading.table, reading.roles);
}

/** Of a file that was refused, where other columns might help. */
export async function columnsOffered(member: TextMember): Promise<TableColumns | undefined> {
  const offer = await offerOf(await openTables(member));
  return offer && !FIXED_KINDS.includes(offer.reading?.kind ?? '') ? columnsOf(offer.table, offer.roles) : undefined;
}
