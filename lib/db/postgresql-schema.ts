import type pg from 'pg';
import { OperatorError } from '@/lib/common/errors';
import { MIGRATIONS_TABLE } from './migration';

/** Where Footfall's tables are. */
export interface Schema {
  name: string;
  /** Whether the server looks there first by itself. */
  isDefault: boolean;
  /** Set where `?schema=` names another one, which is passed over because the data is here. */
  insteadOf?: string;
}

const IGNORED_SCHEMA_SETTING = 'ignoredSchema';

async function hasTables(client: pg.Client, schema: string): Promise<boolean> {
  const text = `SELECT 1 FROM pg_tables WHERE schemaname = $1 AND tablename = $2 AND pg_has_role(tableowner, 'USAGE')`;
  return Boolean((await client.query(text, [schema, MIGRATIONS_TABLE])).rowCount);
}

/** Whether the default schema's settings are those of this instance. */
export type OwnDataCheck = (settings: Map<string, string>) => boolean;

/**
 * The release with only the first migration ignored `?schema=`, so such an instance has its data in the default schema,
 * and would seem empty. It is marked, as after this start nothing else tells it from a neighbour in the same database.
 */
async function hasDataInDefault(
  client: pg.Client,
  current: string,
  wanted: string,
  isOwn: OwnDataCheck,
): Promise<boolean> {
  if (!(await hasTables(client, current)) || (await hasTables(client, wanted))) return false;
  const { rows } = await client.query<[string, string]>({
    text: 'SELECT "name", "value" FROM "Setting"',
    rowMode: 'array',
  });
  const settings = new Map(rows);
  if (settings.get(IGNORED_SCHEMA_SETTING) === wanted) return true;
  const { rowCount: migrations } = await client.query(`SELECT 1 FROM "${MIGRATIONS_TABLE}"`);
  if (migrations !== 1 || !isOwn(settings)) return false;
  const mark = [IGNORED_SCHEMA_SETTING, wanted];
  await client.query('INSERT INTO "Setting" ("name", "value") VALUES ($1, $2) ON CONFLICT DO NOTHING', mark);
  return true;
}

/** Asks first, as a role may use a schema without the right to make one. */
async function createIfMissing(client: pg.Client, schema: string): Promise<void> {
  const exists = async (): Promise<boolean> =>
    Boolean((await client.query('SELECT 1 FROM pg_namespace WHERE nspname = $1', [schema])).rowCount);
  if (await exists()) return;
  try {
    await client.query(`CREATE SCHEMA ${client.escapeIdentifier(schema)}`);
  } catch (error) {
    // Another instance may have been first.
    if (!(await exists())) throw error;
  }
}

/** `wanted` is the URL's `?schema=`. Without it the server's `search_path` decides. Without `isOwn` it is always obeyed. */
export async function chooseSchema(
  client: pg.Client,
  wanted: string | undefined,
  isOwn?: OwnDataCheck,
): Promise<Schema> {
  const current = (await client.query<{ name: string | null }>('SELECT current_schema() AS name')).rows[0]?.name;
  if (current && (!wanted || wanted === current)) return { name: current, isDefault: true };
  if (!wanted) {
    throw new OperatorError(
      'DATABASE_URL: no schema of the search_path exists, or this role may not use it. Create it, or add ?schema=name.',
    );
  }
  if (current && isOwn && (await hasDataInDefault(client, current, wanted, isOwn))) {
    return { name: current, isDefault: true, insteadOf: wanted };
  }
  await createIfMissing(client, wanted);
  return { name: wanted, isDefault: false };
}
