import { copyFileSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { describe, expect, onTestFinished, test } from 'vitest';
import { migrations } from '@/lib/db/generated/migrations';
import { migrate } from '@/lib/db/migrate';
import { MIGRATIONS_TABLE } from '@/lib/db/migration';
import { withSnapshot, type Snapshot } from '@/lib/db/snapshot';
import { scanTable } from '@/lib/db/table-rows';
import { currentTables } from '@/lib/db/tables';
import { backUp } from '@/lib/transfer/backup/back-up';
import { withDump } from '@/lib/transfer/dump/read-dump';
import { StoredFile, withFile } from '@/lib/transfer/files/stored-file';
import { schemaFor } from '@/scripts/prisma-schema';
import { diffToSchema } from '@/scripts/schema-diff';
import { DATABASES, openApp, type App } from '@/tests/support/app';
import { fillInstance } from '@/tests/support/filled-instance';

const later = (sql: string, name = '9999_later') => ({ name, sqlite: sql, postgresql: sql });

async function open(database = 'sqlite') {
  const app = await openApp({ database });
  onTestFinished(() => app.close());
  return app;
}

/** By today's columns, so that one which a test's migration adds does not show. */
async function rowsOf(source: Snapshot) {
  const rows = {};
  for (const table of currentTables()) {
    rows[table.name] = [];
    for await (const batch of scanTable(source, table)) rows[table.name].push(...batch);
  }
  return rows;
}

/** The tables that refer to another, and those that they refer to. */
async function relationsIn({ db }: App) {
  const pairs = await db.query<{ child: string; parent: string }>(
    `SELECT t.name AS child, k."table" AS parent FROM sqlite_schema t, pragma_foreign_key_list(t.name) k`,
  );
  return { children: new Set(pairs.map(({ child }) => child)), parents: new Set(pairs.map(({ parent }) => parent)) };
}

/** With rows in every table that refers to another. */
async function openFilled() {
  const app = await open();
  const { bot } = await fillInstance(app);
  await app.api.put(`${bot.path}/audit`, { oneIn: 1 });
  await bot.events({ id: 'audited', user: '1' });
  await app.db.transaction((sql) =>
    sql.script(`
      INSERT INTO "BotNote" ("botId", "day", "kind") VALUES ('helper', 1, 'secret_changed');
      INSERT INTO "BotFault" ("botId", "day", "reason", "count") VALUES ('helper', 1, 'bad_body', 1);
      INSERT INTO "BotRedisLink" ("botId", "revision", "savedAt") VALUES ('helper', 1, 1);
      INSERT INTO "AlertMessage" ("id", "destinationId", "alert", "state", "attempts", "nextAttemptAt", "createdAt")
        SELECT 'a', "id", '{}', 'sent', 1, "createdAt", "createdAt" FROM "AlertDestination"`),
  );
  return app;
}

/** What `npm run migration` writes when each parent table gains a column with a default. */
async function rebuildingParents(app: App) {
  const { parents } = await relationsIn(app);
  const empty = await open();
  const schema = schemaFor('sqlite').replace(/^model (\w+) \{/gm, (start, name) =>
    parents.has(name) ? `${start}\n  added Int @default(7)` : start,
  );
  const script = await diffToSchema('sqlite', join(empty.dataDir, 'footfall.db'), schema);
  expect(script.match(/(?<=DROP TABLE ")\w+/g)!.sort()).toEqual([...parents].sort());
  return [...migrations, later(script)];
}

describe('a migration that rebuilds every parent table on SQLite', () => {
  test('keeps every row, and deleting cascades again afterwards', async () => {
    const app = await openFilled();
    const before = await withSnapshot(app.db, rowsOf);
    expect([...(await relationsIn(app)).children].filter((name) => !before[name].length)).toEqual([]);
    await migrate(app.db, await rebuildingParents(app));
    expect(await app.db.query('SELECT "added" FROM "Bot"')).toEqual([{ added: 7 }]);
    expect(await withSnapshot(app.db, rowsOf)).toEqual(before);
    await app.api.delete('/bots/helper');
    expect(await app.db.query('SELECT 1 FROM "BotSketch"')).toEqual([]);
  });

  test('keeps every row of an earlier backup', async () => {
    const app = await openFilled();
    const path = join(app.dataDir, 'backup');
    await backUp(app.runtime, 'a secret', path);
    const read = (options) =>
      withFile(StoredFile.open(path), (file) => withDump(file, options, ({ rows }) => rowsOf(rows)));
    const before = await read({});
    expect(before.BotSketch).not.toEqual([]);
    expect(await read({ migrations: await rebuildingParents(app) })).toEqual(before);
  });

  test('never gives a deleted site’s key to a new one', async () => {
    const app = await open();
    const { id } = await app.api.post('/sites', { domain: 'example.com' });
    await app.api.delete(`/sites/${id}`, { confirm: 'example.com' });
    await migrate(app.db, await rebuildingParents(app));
    await app.api.post('/sites', { domain: 'example.org' });
    expect(await app.db.query('SELECT "key" FROM "Site"')).toEqual([{ key: 2 }]);
  });
});

describe('on SQLite', () => {
  test('a migration that would leave rows without their parent is undone', async () => {
    const app = await openFilled();
    await expect(migrate(app.db, [...migrations, later('DELETE FROM "User"')])).rejects.toThrow(
      /9999_later failed, and the database was left as it was: rows of \w+ would refer to rows that are gone/,
    );
    expect((await app.api.get('/people')).rows).toHaveLength(2);
  });

  test('rows that had lost their parent already do not stop an upgrade', async () => {
    const app = await openFilled();
    new Sqlite(join(app.dataDir, 'footfall.db')).exec('PRAGMA foreign_keys = OFF; DELETE FROM "Bot"').close();
    await migrate(app.db, await rebuildingParents(app));
    expect(await app.db.query('SELECT "added" FROM "Site"')).toEqual([{ added: 7 }]);
  });

  test('a new database gets no copy, and each upgrade’s replaces the last', async () => {
    const app = await open();
    const copy = join(app.dataDir, 'footfall.db.before-upgrade');
    expect(existsSync(copy)).toBe(false);
    const [first, second] = [later('SELECT 1', '9998_first'), later('SELECT 1')];
    await migrate(app.db, [...migrations, first]);
    // What a crash while copying leaves.
    copyFileSync(copy, `${copy}.part`);
    await migrate(app.db, [...migrations, first, second]);
    const connection = new Sqlite(copy);
    expect(connection.prepare(`SELECT MAX("name") FROM "${MIGRATIONS_TABLE}"`).pluck().get()).toBe('9998_first');
    connection.close();
    expect(existsSync(`${copy}.part`)).toBe(false);
  });
});

test.each(DATABASES)('on %s, one migration that fails undoes all of that upgrade', async (database) => {
  const app = await open(database);
  const upgrade = [later('DROP TABLE "Throttle"', '9998_sound'), later('DROP TABLE "Missing"')];
  await expect(migrate(app.db, [...migrations, ...upgrade])).rejects.toThrow(/9999_later failed.*Missing/);
  expect(await app.db.query('SELECT 1 FROM "Throttle"')).toEqual([]);
  expect(await app.db.query(`SELECT 1 FROM "${MIGRATIONS_TABLE}"`)).toHaveLength(migrations.length);
});
