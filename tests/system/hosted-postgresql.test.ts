import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { findPgBouncer, runOnPostgresql, startPgBouncer } from '@/scripts/services';
import { cookieOf, PASSWORD } from '@/tests/support/accounts';
import { databaseEnv, hasPostgresql } from '@/tests/support/app';
import { addBot, messages } from '@/tests/support/bots';
import { importingSite } from '@/tests/support/imports';
import { sendReport } from '@/tests/support/reports';
import { cleanEnvironment, COMMAND, startServer, type TestServer } from '@/tests/support/server';

const newDatabase = async () => (await databaseEnv('postgresql')).DATABASE_URL!;

async function start(DATABASE_URL: string) {
  const server = await startServer({ env: { DATABASE_URL } });
  onTestFinished(server.close);
  return server;
}

async function schemasWithTables(url: string) {
  const rows = await runOnPostgresql(
    url,
    `SELECT DISTINCT schemaname FROM pg_tables WHERE schemaname !~ '^(pg_|information)' ORDER BY 1`,
  );
  return rows.map(({ schemaname }) => schemaname);
}

/** A role that may do nothing but use the schema made for it. */
async function asOwnerOf(url: string, schema?: string) {
  const role = `role_${crypto.randomUUID().slice(0, 8)}`;
  await runOnPostgresql(url, `CREATE ROLE ${role} LOGIN; CREATE SCHEMA ${schema ?? role} AUTHORIZATION ${role}`);
  return { role, url: url.replace('footfall@', `${role}@`) };
}

function run(server: TestServer, env: object, ...args: string[]) {
  execFileSync(process.execPath, [COMMAND, ...args], {
    cwd: server.dataDir,
    env: { ...cleanEnvironment(), ...server.env, ...env },
  });
}

/** Through Prisma and through SQL, in transactions and outside them, from both threads. */
async function expectToWork(server: TestServer) {
  const [, token] = await server.waitForOutput(/\/join\/([\w-]+)/);
  const joined = await server.api.send('POST', '/auth/join', { token, email: 'owner@example.com', password: PASSWORD });
  const [site, bot] = [await importingSite(server), await addBot(server)];
  const statuses = new Set<number>();
  for (let round = 0; round < 20; round++) {
    const reports = Array.from({ length: 5 }, (_, pageHash) => sendReport(server, site, { pageHash }));
    const reads = [`/s/${site.id}/counts`, `/sites/${site.id}`].map((path) =>
      server.fetch(path, { headers: { cookie: cookieOf(joined.headers) }, redirect: 'manual' }),
    );
    for (const { status } of await Promise.all([...reports, ...reads])) statuses.add(status);
  }
  expect([...statuses]).toEqual([200]);
  await site.import('date,views\n2025-03-01,5\n');
  expect(await site.counts()).toMatchObject({ sitePv: 105 });
  await bot.updates(messages(1, 10, { at: Date.now() }));
  expect(await server.api.get(`${bot.path}/stats`)).toMatchObject({ events: 10 });
  run(server, {}, 'backup', 'backup.gz');
  expect(server.output()).not.toContain('"level":"error"');
  return site;
}

describe.skipIf(!hasPostgresql)('a schema of its own', () => {
  test('named after the role', async () => {
    const { role, url } = await asOwnerOf(await newDatabase());
    await expectToWork(await start(url));
    expect(await schemasWithTables(url)).toEqual([role]);
  });

  test('in the role’s search_path', async () => {
    const { role, url } = await asOwnerOf(await newDatabase(), 'stats');
    await runOnPostgresql(url, `ALTER ROLE ${role} SET search_path = stats`);
    await expectToWork(await start(url));
    expect(await schemasWithTables(url)).toEqual(['stats']);
  });

  test.each(['options=-c%20search_path%3Dstats', 'schema=stats'])('in ?%s', async (query) => {
    const { url } = await asOwnerOf(await newDatabase(), 'stats');
    await expectToWork(await start(`${url}?${query}`));
    expect(await schemasWithTables(url)).toEqual(['stats']);
  });

  test('is made where it is missing, beside another instance, and takes a backup', async () => {
    const url = await newDatabase();
    const neighbour = await start(url);
    const site = await expectToWork(neighbour);
    const DATABASE_URL = `${url}?schema=Web-Stats`;
    run(neighbour, { DATABASE_URL }, 'restore', join(neighbour.dataDir, 'backup.gz'));
    const server = await startServer({ env: { DATABASE_URL, FOOTFALL_DATA_DIR: neighbour.dataDir } });
    onTestFinished(server.close);
    expect((await sendReport(server, site)).body.sitePv).toBe(106);
    await server.api.post('/sites', { domain: 'example.org' });
    expect(await site.counts()).toMatchObject({ sitePv: 105 });
    expect(await schemasWithTables(url)).toEqual(['Web-Stats', 'public']);
  });

  test.each([
    ['options=-c%20search_path%3Dmissing', /no schema of the search_path exists/],
    ['schema=a%22b', /schema must be at most 63/],
    ['schema=forbidden', /permission denied for database/],
  ])('that cannot be used, as in ?%s, stops the start with one line', async (query, cause) => {
    const { url } = await asOwnerOf(await newDatabase());
    const { message } = await start(`${url}?${query}`).catch((error) => error);
    expect(message).toMatch(/^The server ended with code 1:\nfootfall: DATABASE_URL: .+\n$/);
    expect(message).toMatch(cause);
  });
});

describe.skipIf(!hasPostgresql || !findPgBouncer())('PgBouncer in transaction mode', () => {
  test.each([
    ['', 'public'],
    ['?pgbouncer=true', 'public'],
    ['?schema=stats', 'stats'],
  ])('works with "%s", and leaves nothing in a session', async (query, schema) => {
    const url = await newDatabase();
    const pooler = await startPgBouncer(url);
    onTestFinished(pooler.dispose);
    await expectToWork(await start(pooler.url + query));
    expect(await schemasWithTables(url)).toEqual([schema]);
    const session = 'SELECT current_schema() AS schema, (SELECT COUNT(*)::int FROM pg_prepared_statements) AS prepared';
    for (let turn = 0; turn < 5; turn++) {
      expect(await runOnPostgresql(pooler.url, session)).toEqual([{ schema: 'public', prepared: 0 }]);
    }
  });
});
