import { z } from 'zod';
import type { Database } from './database';
import { selectValues } from './select';

export async function readSetting(db: Database, name: string): Promise<string | null> {
  const [value] = await selectValues(db, z.string(), 'SELECT "value" FROM "Setting" WHERE "name" = ?', [name]);
  return value ?? null;
}

export async function writeSetting(db: Database, name: string, value: string): Promise<void> {
  await db.transaction((sql) =>
    sql.run(
      'INSERT INTO "Setting" ("name", "value") VALUES (?, ?) ON CONFLICT ("name") DO UPDATE SET "value" = excluded."value"',
      [name, value],
    ),
  );
}

/** Stores `value` unless the setting exists, and resolves to whichever stands. Instances that race agree. */
export async function storeSettingOnce(db: Database, name: string, value: string): Promise<string> {
  const existing = await readSetting(db, name);
  if (existing !== null) return existing;
  await db.transaction((sql) =>
    sql.run('INSERT INTO "Setting" ("name", "value") VALUES (?, ?) ON CONFLICT ("name") DO NOTHING', [name, value]),
  );
  return (await readSetting(db, name)) ?? value;
}

/** Deletes the settings whose name and value begin with these, except the one named `keep`. */
export async function deleteSettings(
  db: Database,
  prefixes: { name: string; value: string },
  keep: string,
): Promise<void> {
  await db.transaction((sql) =>
    sql.run('DELETE FROM "Setting" WHERE "name" LIKE ? AND "value" LIKE ? AND "name" <> ?', [
      `${prefixes.name}%`,
      `${prefixes.value}%`,
      keep,
    ]),
  );
}
