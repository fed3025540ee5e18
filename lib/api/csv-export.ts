/** `?format=csv`: the list or trend in a route's JSON reply, as a file for spreadsheets. */
import { z } from 'zod';
import { invalid } from '@/lib/common/errors';
import { attachmentHeaders, toCsv, type Cell, type CsvTable } from '@/lib/http/csv';
import type { Route } from './route';

/** The fields that hold a reply's table, in order of preference. */
const LIST_FIELDS = ['rows', 'points', 'days'];

/** A spreadsheet's chart takes its axis from the first column. */
const DATE_FIELDS = ['from', 'to', 'startsAt'];

type ToTable = (reply: never) => CsvTable;

function unwrapped(schema: unknown): unknown {
  return schema instanceof z.ZodOptional || schema instanceof z.ZodNullable ? unwrapped(schema.unwrap()) : schema;
}

/** Columns come from the schema, so that an empty list still has its header. Nested fields are named `a.b`. */
function columnPaths(schema: unknown): string[][] {
  const inner = unwrapped(schema);
  if (!(inner instanceof z.ZodObject)) return [[]];
  return Object.entries(inner.shape).flatMap(([name, field]) => columnPaths(field).map((path) => [name, ...path]));
}

function cellAt(row: unknown, path: readonly string[]): Cell {
  const value = path.reduce((parent, name) => (parent as Record<string, unknown> | null | undefined)?.[name], row);
  // Some hashes read as numbers (12345e67). A prefix on all of them keeps the column text, and alike.
  if (path.at(-1) === 'hash' && typeof value === 'string' && /^[\da-f]{8}$/.test(value)) return `0x${value}`;
  return typeof value === 'object' && value !== null ? JSON.stringify(value) : (value as Cell);
}

/** `plainColumn` heads the one column of a list whose rows are plain values. */
export function listTable(rowSchema: unknown, rows: unknown[], plainColumn = ''): CsvTable {
  const isDate = ([name = '']: string[]): number => Number(DATE_FIELDS.includes(name));
  const paths = columnPaths(rowSchema).sort((a, b) => isDate(b) - isDate(a));
  return {
    columns: paths.map((path) => path.join('.') || plainColumn),
    rows: rows.map((row) => paths.map((path) => cellAt(row, path))),
  };
}

function defaultTable({ shape }: z.ZodObject): ToTable | undefined {
  for (const field of LIST_FIELDS) {
    const list = unwrapped(shape[field]);
    if (!(list instanceof z.ZodArray)) continue;
    return (reply: Record<string, unknown[] | null | undefined>) => listTable(list.element, reply[field] ?? [], field);
  }
  return undefined;
}

/** How a route's reply becomes a table; undefined where it has none. */
export function tableOf(route: Route): ToTable | undefined {
  if (route.method !== 'GET') return undefined;
  return route.table ?? (route.reply instanceof z.ZodObject ? defaultTable(route.reply) : undefined);
}

/** Takes `format` out of the query. Where it asks for CSV, gives the function that writes the reply. */
export function takeCsvFormat(route: Route, url: URL): ((reply: unknown) => Response) | undefined {
  const { searchParams, pathname } = url;
  const format = searchParams.get('format') ?? 'json';
  searchParams.delete('format');
  if (format === 'json') return undefined;
  if (format !== 'csv') throw invalid('format: must be json or csv.');
  const toTable = tableOf(route);
  if (!toTable) throw invalid('format: this reply is not a list, so it has no CSV form.');
  const name = ['footfall', ...pathname.split('/').slice(3), searchParams.get('from'), searchParams.get('to')];
  const headers = attachmentHeaders('text/csv; charset=utf-8', `${name.filter(Boolean).join('-')}.csv`);
  return (reply) => new Response(toCsv(toTable(reply as never)), { headers });
}
