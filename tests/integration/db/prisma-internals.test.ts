/** Each test holds one assumption of lib/db/prisma-internals.ts against the installed Prisma. */
import { PrismaBetterSqlite3 } from '@prisma/adapter-better-sqlite3';
import { expect, onTestFinished, test } from 'vitest';
import { PrismaClient } from '@/lib/db/generated/sqlite/client';
import { diffWithSchemaEngine, JoiningAdapterFactory } from '@/lib/db/prisma-internals';
import { diffToSchema } from '@/scripts/schema-diff';
import { databaseEnv, hasPostgresql } from '@/tests/support/app';

async function openClient() {
  const factory = new JoiningAdapterFactory({ url: ':memory:' });
  const client = new PrismaClient({ adapter: factory });
  onTestFinished(() => client.$disconnect());
  await client.$executeRaw`CREATE TABLE "Note" ("text" TEXT)`;
  return { client, connection: factory.connection! };
}

test('the adapter’s `client` is the connection that Prisma uses', async () => {
  const { connection } = await openClient();
  const tables = connection.prepare('SELECT "name" FROM sqlite_master').pluck().all();
  expect(tables, 'Prisma no longer sends its queries over the adapter’s `client`').toEqual(['Note']);
});

test.each(['commits', 'rolls back'])('a transaction of Prisma’s that %s leaves the outer one open', async (ending) => {
  const { client, connection } = await openClient();
  connection.exec('BEGIN IMMEDIATE');
  const outcome = await client
    .$transaction(async (inside) => {
      await inside.$executeRaw`INSERT INTO "Note" VALUES ('a')`;
      if (ending === 'rolls back') throw new Error(ending);
      return ending;
    })
    .catch((error) => error.message);
  expect(outcome, 'Prisma no longer begins its transactions by `startTransaction` alone').toBe(ending);
  expect(connection.inTransaction, 'Prisma ends a transaction itself, despite `usePhantomQuery`').toBe(true);
  connection.exec('ROLLBACK');
  expect(connection.prepare('SELECT * FROM "Note"').all(), 'The write did not join the transaction').toEqual([]);
});

test('the schema engine starts, writes a script, and tells when none is needed', async () => {
  const source = 'datasource db {\n provider = "sqlite"\n}\n';
  const diff = (schema: string) => diffWithSchemaEngine(new PrismaBetterSqlite3({ url: ':memory:' }), schema, 'none');
  await expect(
    diff(`${source}model Note {\n id Int @id\n}`),
    'Prisma’s schema engine is no longer loaded or called this way',
  ).resolves.toContain('CREATE TABLE "Note"');
  expect(await diff(source), 'Prisma’s schema engine has other words for an empty migration').toBe('');
});

test.skipIf(!hasPostgresql)('the schema engine reads PostgreSQL’s catalog', async () => {
  await expect(
    diffToSchema('postgresql', (await databaseEnv('postgresql')).DATABASE_URL!),
    'readingCharAsText no longer gets the catalog past Prisma’s adapter',
  ).resolves.toContain('CREATE TABLE "Site"');
});
