/**
 * Takes the names that `isUnsafeName` finds out of stored data. Counts are kept by hash and stay, as pages without a name.
 * Every statement stands alone, so a run that was cut short can be repeated.
 */
import { setImmediate as nextTurn } from 'node:timers/promises';
import type Sqlite from 'better-sqlite3';
import { entryOf } from '@/lib/common/lists';
import type { Database, SqlRow, SqlTransaction, SqlValue } from '@/lib/db/database';
import { sqliteReader, type Snapshot } from '@/lib/db/snapshot';
import { numberList, placeholders } from '@/lib/db/sql-text';
import { writeStep } from '@/lib/db/steps';
import { scanTable } from '@/lib/db/table-rows';
import { tableNamed } from '@/lib/db/tables';
import { isUnsafeName } from '@/lib/sites/model/page-name';

export const TABLES_WITH_NAMES = ['PageName', 'ImportPage', 'Import', 'AlertMessage'] as const;

/** The row of Setting that the migration 0003 leaves where there may be such names. */
export const REMOVAL_DUE = 'unsafeNames';

type Store = Snapshot & Pick<SqlTransaction, 'run'>;

export function storeOfDatabase(db: Database): Store {
  return {
    dialect: db.dialect,
    query: (text, params) => db.query(text, params),
    run: (text, params) => writeStep(db, (sql) => sql.run(text, params)),
  };
}

export function storeOfFile(connection: Sqlite.Database): Store {
  return {
    ...sqliteReader(connection),
    run: async (text, params = []) => connection.prepare(text).run(params).changes,
  };
}

function isUnsafe(name: unknown): boolean {
  return typeof name === 'string' && isUnsafeName(name);
}

/** Reads only the key and the columns named, which the tables of every version have. */
async function* scan(
  store: Store,
  name: (typeof TABLES_WITH_NAMES)[number],
  wanted: string[],
): AsyncGenerator<SqlRow[]> {
  const table = tableNamed(name);
  const columns = table.columns.filter((column) => [...table.primaryKey, ...wanted].includes(column.name));
  for await (const rows of scanTable(store, { ...table, columns })) {
    yield rows;
    await nextTurn();
  }
}

/**
 * Conditions that together pick the rows whose `column` is unsafe: one for each site or import. They hold the names as
 * well as the hashes, as an instance that started at the same time may have put a harmless name in a row since.
 */
function whereUnsafe(rows: SqlRow[], owner: string, column: string): [where: string, names: string[]][] {
  const unsafe = new Map<number, SqlRow[]>();
  for (const row of rows) if (isUnsafe(row[column])) entryOf(unsafe, Number(row[owner]), () => []).push(row);
  return [...unsafe].map(([key, ofKey]) => {
    const hashes = numberList(ofKey.map(({ hash }) => Number(hash)));
    const names = ofKey.map((row) => String(row[column]));
    return [`"${owner}" = ${key} AND "hash" IN ${hashes} AND "${column}" IN (${placeholders(names)})`, names];
  });
}

async function removeFromPageNames(store: Store, notesRefusals: boolean): Promise<number> {
  let removed = 0;
  for await (const rows of scan(store, 'PageName', ['path', 'collidingPath'])) {
    for (const [where, names] of whereUnsafe(rows, 'siteKey', 'collidingPath')) {
      removed += await store.run(`UPDATE "PageName" SET "collidingPath" = NULL WHERE ${where}`, names);
    }
    for (const [where, names] of whereUnsafe(rows, 'siteKey', 'path')) {
      const alone = `FROM "PageName" WHERE ${where} AND "collidingPath" IS NULL`;
      if (notesRefusals) {
        await store.run(
          `INSERT INTO "RefusedName" ("siteKey", "hash") SELECT "siteKey", "hash" ${alone} ON CONFLICT DO NOTHING`,
          names,
        );
      }
      removed += await store.run(`DELETE ${alone}`, names);
      // A harmless name with the same hash takes its place.
      removed += await store.run(
        `UPDATE "PageName" SET "path" = "collidingPath", "collidingPath" = NULL
         WHERE ${where} AND "collidingPath" IS NOT NULL`,
        names,
      );
    }
  }
  return removed;
}

/** The row holds counts too, so it stays. An empty path names no page. */
async function removeFromImportedPages(store: Store): Promise<void> {
  for await (const rows of scan(store, 'ImportPage', ['path'])) {
    for (const [where, names] of whereUnsafe(rows, 'importKey', 'path')) {
      await store.run(`UPDATE "ImportPage" SET "path" = '' WHERE ${where}`, names);
    }
  }
}

/** The JSON with `blank` in place of each unsafe `path`, or null where it has none. */
function blanked(json: SqlValue | undefined, blank: string | null): string | null {
  let hasUnsafe = false;
  try {
    const value: unknown = JSON.parse(String(json), (key, field: unknown) => {
      if (key !== 'path' || !isUnsafe(field)) return field;
      hasUnsafe = true;
      return blank;
    });
    return hasUnsafe ? JSON.stringify(value) : null;
  } catch {
    // A damaged archive, which its own checks go on to refuse.
    return null;
  }
}

/** An import's summary and a weekly alert each list their top pages, and have their own value for "no name". */
const TOP_PAGE_LISTS = [
  { table: 'Import', key: 'key', column: 'summary', blank: '' },
  { table: 'AlertMessage', key: 'id', column: 'alert', blank: null },
] as const;

async function removeFromTopPages(store: Store): Promise<void> {
  for (const { table, key, column, blank } of TOP_PAGE_LISTS) {
    for await (const rows of scan(store, table, [column])) {
      for (const row of rows) {
        const json = blanked(row[column], blank);
        if (json) await store.run(`UPDATE "${table}" SET "${column}" = ? WHERE "${key}" = ?`, [json, row[key] ?? null]);
      }
    }
  }
}

/**
 * Resolves to the number of page names removed. `notesRefusals` is false for a database of an earlier version, which has
 * no table for them.
 */
export async function removeUnsafeNames(store: Store, { notesRefusals = true } = {}): Promise<number> {
  await removeFromImportedPages(store);
  await removeFromTopPages(store);
  return removeFromPageNames(store, notesRefusals);
}

export async function markRemovalDone(store: Store): Promise<void> {
  await store.run('DELETE FROM "Setting" WHERE "name" = ?', [REMOVAL_DUE]);
}
