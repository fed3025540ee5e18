/** The tables that one file may hold, and what to tell its owner where none of them is understood. */
import { SIGNATURE } from '@/lib/transfer/dump/format';
import { fileRefusal } from '@/lib/transfer/files/file-refusals';
import type { TextMember } from '@/lib/transfer/files/text-member';
import { quoted } from '@/lib/transfer/refusal';
import { COLUMN_NAMES, hasKnownColumn } from './column-names';
import { isGoogleTable } from './formats/google';
import { guessTable } from './guess-table';
import { isJson, jsonTables } from './read-json';
import { possibleTables } from './read-table';
import { rowRefusal } from './row-refusals';
import { findColumn, type Table } from './table';

const LISTED_HEADINGS = 8;

export interface OpenedMember {
  member: TextMember;
  head: string;
  /** Every table that it might be, the likeliest first. */
  tables: Table[];
}

export async function openTables(member: TextMember): Promise<OpenedMember> {
  const head = await member.head();
  const file = member.name;
  if (head.startsWith(SIGNATURE)) throw fileRefusal('archive', { file });
  if (/\0ustar[\0 ]/.test(head.slice(0, 512))) throw fileRefusal('tar', { file });
  if (/^--.*\ncontent-disposition: form-data/i.test(head)) throw fileRefusal('form');
  return { member, head, tables: isJson(head) ? await jsonTables(member, head) : [...possibleTables(member, head)] };
}

/** The table of a file whose kind is not known. */
export function unknownTable({ member, head, tables }: OpenedMember): Table | undefined {
  const known = tables.find(hasKnownColumn);
  return isJson(head) ? (known ?? tables.find(({ keys }) => keys.length > 1)) : (guessTable(member, head) ?? known);
}

export function listedHeadings({ header }: Table): string {
  return header.cells.slice(0, LISTED_HEADINGS).map(quoted).join(', ');
}

export function whyUnknown(opened: OpenedMember): Error {
  const { member, head, tables } = opened;
  const file = member.name;
  if (!head.trim()) return fileRefusal('emptyFile', { file });
  if (isJson(head) && tables.every(({ keys }) => !keys.length)) return fileRefusal('noRows', { file });
  if (tables.some(isGoogleTable)) return fileRefusal('otherGoogleReport', { file });
  const table = unknownTable(opened);
  if (!table) return fileRefusal('notATable', { file });
  if (table.keys.includes('pathid')) return fileRefusal('partOfExport');
  const cause = findColumn(table, COLUMN_NAMES.views) === undefined ? 'noViewsColumn' : 'noDateColumn';
  return rowRefusal(cause, table, table.header, null, { names: listedHeadings(table) });
}
