import type { Database, Dialect } from '@/lib/db/database';

interface TableShape {
  name: string;
  columns: string[];
  /** In the key's order. */
  primaryKey: string[];
}

/** `keyPosition` counts from 1, and is 0 for a column outside the primary key. */
const COLUMNS: Record<Dialect, string> = {
  sqlite: `SELECT t."name" AS "table", c."name" AS "column", c."pk" AS "keyPosition"
    FROM sqlite_master t, pragma_table_info(t."name") c
    WHERE t."type" = 'table' AND t."name" NOT LIKE 'sqlite%' ORDER BY 1, c."cid"`,
  postgresql: `SELECT t.relname::text AS "table", c.attname::text AS "column",
      COALESCE(array_position(k.conkey, c.attnum), 0) AS "keyPosition"
    FROM pg_class t JOIN pg_attribute c ON c.attrelid = t.oid AND c.attnum > 0 AND NOT c.attisdropped
    LEFT JOIN pg_constraint k ON k.conrelid = t.oid AND k.contype = 'p'
    WHERE t.relkind = 'r' AND t.relnamespace = current_schema()::regnamespace ORDER BY 1, c.attnum`,
};

/** The tables as the database has them, so that a check of "no row is left" cannot miss one that the server did. */
export async function listTables(db: Database): Promise<TableShape[]> {
  const rows = await db.query<{ table: string; column: string; keyPosition: number }>(COLUMNS[db.dialect]);
  const tables = new Map<string, TableShape>();
  for (const { table: name, column, keyPosition } of rows) {
    const table = tables.get(name) ?? { name, columns: [], primaryKey: [] };
    tables.set(name, table);
    table.columns.push(column);
    if (keyPosition) table.primaryKey[keyPosition - 1] = column;
  }
  return [...tables.values()];
}
