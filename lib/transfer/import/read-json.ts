/** JSON as tables: a record is a row, and its fields are the columns. */
import { setImmediate as nextTurn } from 'node:timers/promises';
import { chunksOf } from '@/lib/common/lists';
import { fileRefusal } from '@/lib/transfer/files/file-refusals';
import type { TextMember } from '@/lib/transfer/files/text-member';
import { MAX_HELD_CHARACTERS, MAX_ROW_BYTES } from '@/lib/transfer/limits';
import { columnKey, type Row, type Table } from './table';

type Fields = Record<string, unknown>;

const MAX_FIELDS = 200;
const RECORDS_PER_BATCH = 1_000;
/** Waline's counters are at `data.Counter`. */
const MAX_LIST_DEPTH = 3;
/** LeanCloud's first line names the class. */
const LEANCLOUD_LINE = /^\s*#filetype:.*/;
/** A year or a month is a date here too, so that it is refused as no day, and its first list does not pass for the whole. */
const KEYS = { date: /^(19|20)\d\d([-/]?\d\d|$)/, path: /^(\/|https?:)/ };

export function isJson(head: string): boolean {
  return LEANCLOUD_LINE.test(head) || /^\s*(\{\s*["}]|\[\s*[{\]])/.test(head);
}

function isRecord(value: unknown): value is Fields {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** LeanCloud wraps a date as `{iso}`, and MongoDB a date or number as `{$date}` or `{$numberInt}`. */
function cellOf(value: unknown): string {
  const inner = isRecord(value) ? Object.entries(value).find(([name]) => /^(iso|\$\w+)$/.test(name))?.[1] : value;
  if (typeof inner === 'object' || inner === undefined) return value === null || value === undefined ? '' : '…';
  return String(inner).replaceAll('\n', ' ');
}

function rowOf(record: Fields, fields: readonly string[], line: number): Row {
  return { cells: fields.map((name) => (Object.hasOwn(record, name) ? cellOf(record[name]) : '')), line };
}

function fieldsOf(records: readonly Fields[]): string[] {
  const fields = new Set<string>();
  for (const record of records) for (const name of Object.keys(record)) if (fields.size < MAX_FIELDS) fields.add(name);
  return [...fields];
}

function tableOf(member: TextMember, fields: string[], rows: Table['rows']): Table {
  return { member, delimiter: '', header: { cells: fields, line: 1 }, keys: fields.map(columnKey), preamble: '', rows };
}

async function* linesOf(member: TextMember, onRead?: (bytes: number) => void): AsyncGenerator<string[]> {
  let rest = '';
  for await (const text of member.text(onRead)) {
    const lines = (rest + text).split('\n');
    rest = lines.pop() ?? '';
    yield lines;
    // No record is this long, so the caller refuses what there is of it.
    if (rest.length > MAX_ROW_BYTES) break;
    await nextTurn();
  }
  yield [rest];
}

/** A file with a record on each line, as a table of these fields. It may be of any size. */
export function jsonLinesTable(member: TextMember, fields: string[]): Table {
  return tableOf(member, fields, async function* (onRead) {
    let line = 0;
    for await (const lines of linesOf(member, onRead)) {
      yield lines.flatMap((text) => {
        line++;
        if (!text.trim() || LEANCLOUD_LINE.test(text)) return [];
        const record = text.length > MAX_ROW_BYTES ? undefined : parsed(text);
        if (isRecord(record)) return rowOf(record, fields, line);
        throw fileRefusal('brokenJsonLine', { file: member.name, line, max: MAX_ROW_BYTES });
      });
    }
  });
}

async function readDocument(member: TextMember): Promise<unknown> {
  let text = '';
  for await (const piece of member.text()) {
    if ((text += piece).length > MAX_HELD_CHARACTERS) {
      throw fileRefusal('jsonTooLarge', { file: member.name, max: MAX_HELD_CHARACTERS });
    }
  }
  const document = parsed(text);
  if (document === undefined) throw fileRefusal('brokenJson', { file: member.name });
  return document;
}

/** Matomo puts each day's record, or its list of records, under the day. A home-made counter puts counts under paths. */
function keyedRecords(value: Fields): Fields[] | undefined {
  const keys = Object.keys(value);
  const field = Object.entries(KEYS).find(([, pattern]) => keys.every((key) => pattern.test(key)))?.[0];
  if (!field || !keys.length) return undefined;
  return keys.flatMap((key) =>
    [value[key]].flat().map((record) => ({ [field]: key, ...(isRecord(record) ? record : { value: record }) })),
  );
}

/** Waline's export has its comments and users too, so a list that is called a counter is the only one. */
function listsIn(value: unknown, depth: number): Fields[][] {
  if (Array.isArray(value)) return [value.filter(isRecord)];
  if (!isRecord(value) || depth > MAX_LIST_DEPTH) return [];
  const keyed = keyedRecords(value);
  if (keyed) return [keyed];
  const inner = Array.isArray(value.Counter) ? [value.Counter] : Object.values(value).slice(0, MAX_FIELDS);
  return inner.flatMap((child) => listsIn(child, depth + 1));
}

function documentTable(member: TextMember, records: Fields[]): Table {
  const fields = fieldsOf(records);
  const rows = async function* (): AsyncGenerator<Row[]> {
    let number = 0;
    for (const some of chunksOf(records, RECORDS_PER_BATCH)) {
      yield some.map((record) => rowOf(record, fields, ++number));
      await nextTurn();
    }
  };
  return { ...tableOf(member, fields, rows), records: records.length };
}

/** The lists of records in a file that has one record on each line, or is one document. */
export async function jsonTables(member: TextMember, head: string): Promise<Table[]> {
  const lines = head.replace(LEANCLOUD_LINE, '').trim().split('\n');
  if (LEANCLOUD_LINE.test(head) || (lines.length > 1 && isRecord(parsed(lines[0] ?? '')))) {
    return [jsonLinesTable(member, fieldsOf(lines.map(parsed).filter(isRecord)))];
  }
  const document = await readDocument(member);
  const lists = listsIn(document, 0);
  if (!lists.length && isRecord(document)) lists.push([document]);
  return lists.map((records) => documentTable(member, records));
}
