import type { Database } from './database';

export async function readSetting(db: Database, name: string): Promise<string | null> {
  const [row] = await db.query<{ value: string }>('SELECT "value" FROM "Setting" WHERE "name" = ?', [name]);
  return row?.value ?? null;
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
export async function settleSetting(db: Database, name: string, value: string): Promise<string> {
  const existing = await readSetting(db, name);
  if (existing !== null) return existing;
  await db.transaction((sql) =>
    sql.run('INSERT INTO "Setting" ("name", "value") VALUES (?, ?) ON CONFLICT ("name") DO NOTHING', [name, value]),
  );
  return (await readSetting(db, name)) ?? value;
}
