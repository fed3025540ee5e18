import { createGzip } from 'node:zlib';
import type { SqlRow } from '@/lib/db/database';
import { migrations } from '@/lib/db/generated/migrations';
import type { Snapshot } from '@/lib/db/snapshot';
import { scanTable } from '@/lib/db/table-rows';
import type { TypedTable } from '@/lib/db/tables';
import { through, ZLIB_OPTIONS } from '@/lib/transfer/files/compression';
import { FORMAT_VERSION, toJson, type Contents } from './format';

export interface Selection {
  table: TypedTable;
  /** The rows that match any of these. `[{}]` is all of them. */
  where: SqlRow[];
  /** Written in place of what these columns hold. */
  masked?: SqlRow;
}

/** State that belongs to the running instance or to its Redis, and an audit's exact sample, which is never copied. */
const NEVER_COPIED = ['JobLease', 'Throttle', 'EarlyPage', 'BotRedisLink', 'BotAudit', 'BotAuditMember'];

export function isCopied({ name }: TypedTable): boolean {
  return !NEVER_COPIED.includes(name);
}

function line(value: unknown): string {
  return `${JSON.stringify(value)}\n`;
}

async function* lines(
  snapshot: Snapshot,
  contents: Contents,
  selections: Selection[],
  now: number,
): AsyncGenerator<string> {
  const createdAt = new Date(now).toISOString();
  const names = migrations.map(({ name }) => name);
  yield line({ format: 'footfall', version: FORMAT_VERSION, ...contents, createdAt, migrations: names });
  let rowCount = 0;
  for (const { table, where, masked } of selections) {
    yield line({ table: table.name, columns: table.columns.map(({ name }) => name) });
    const cellsOf = (row: SqlRow): unknown[] =>
      table.columns.map((column) => toJson(column, masked?.[column.name] ?? row[column.name] ?? null));
    for (const match of where) {
      for await (const rows of scanTable(snapshot, table, match)) {
        rowCount += rows.length;
        yield rows.map((row) => line(cellsOf(row))).join('');
      }
    }
  }
  yield line({ end: true, rows: rowCount });
}

export function writeDump(
  snapshot: Snapshot,
  contents: Contents,
  selections: Selection[],
  now: number,
): AsyncIterable<Buffer> {
  return through(lines(snapshot, contents, selections, now), createGzip(ZLIB_OPTIONS), 'The dump');
}
