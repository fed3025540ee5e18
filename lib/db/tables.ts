/**
 * What tables there are, read from a database that the migrations have just built. So deleting, backups and archives
 * cover a new table without a list to keep, and the tables of an earlier version can be known as well.
 */
import Sqlite from 'better-sqlite3';
import { migrations } from './generated/migrations';

type ColumnType = 'TEXT' | 'INTEGER' | 'BIGINT' | 'REAL' | 'BOOLEAN' | 'DATETIME' | 'BLOB';

export interface Column {
  name: string;
  type: ColumnType;
  isRequired: boolean;
}

const OWNER_COLUMNS = ['siteKey', 'siteId', 'botId', 'importKey'] as const;
export type OwnerColumn = (typeof OWNER_COLUMNS)[number];

export interface TypedTable {
  name: string;
  columns: Column[];
  primaryKey: string[];
  /** What ties each row to one site or bot. Share links and grants, which may be about either, have none. */
  owner: OwnerColumn | undefined;
}

interface ColumnInfo {
  name: string;
  type: ColumnType;
  notnull: number;
  pk: number;
}

function describe(connection: Sqlite.Database, name: string): TypedTable {
  const info = connection.pragma(`table_info("${name}")`) as ColumnInfo[];
  const columns = info.map((column) => ({ name: column.name, type: column.type, isRequired: column.notnull === 1 }));
  const primaryKey = info
    .filter(({ pk }) => pk)
    .sort((a, b) => a.pk - b.pk)
    .map((column) => column.name);
  const owner = OWNER_COLUMNS.find((owning) => columns.some((column) => column.name === owning && column.isRequired));
  return { name, columns, primaryKey, owner };
}

/** Each table comes after those it refers to. */
export function tablesIn(connection: Sqlite.Database): TypedTable[] {
  const found = connection
    .prepare(`SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%' ORDER BY name`)
    .pluck()
    .all() as string[];
  const seen = new Set<string>();
  const ordered: TypedTable[] = [];
  const visit = (name: string): void => {
    if (seen.has(name)) return;
    seen.add(name);
    const parents = (connection.pragma(`foreign_key_list("${name}")`) as { table: string }[]).map(({ table }) => table);
    parents.forEach(visit);
    ordered.push(describe(connection, name));
  };
  found.forEach(visit);
  return ordered;
}

let current: TypedTable[] | undefined;

export function currentTables(): TypedTable[] {
  if (!current) {
    const connection = new Sqlite(':memory:');
    for (const { sqlite } of migrations) connection.exec(sqlite);
    current = tablesIn(connection);
    connection.close();
  }
  return current;
}

export function tableNamed(name: string): TypedTable {
  const table = currentTables().find((candidate) => candidate.name === name);
  if (!table) throw new Error(`There is no table ${name}.`);
  return table;
}
