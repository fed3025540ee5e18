/** The stores that each release left, opened by the current server. */
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { afterAll, beforeAll, describe, expect, inject, onTestFinished, test } from 'vitest';
import { findProgram, runOnPostgresql } from '@/scripts/services';
import { cookieOf } from '@/tests/support/accounts';
import { apiClient } from '@/tests/support/api-client';
import { databaseEnv, DATABASES, hasPostgresql, hasRedis } from '@/tests/support/app';
import { botClient, message } from '@/tests/support/bots';
import { without } from '@/tests/support/filled-instance';
import { upload } from '@/tests/support/imports';
import { startHttpReceiver } from '@/tests/support/receivers';
import { ALERT_PORT, PUBLIC_URL, releaseFiles, releaseNames, settingsAt } from '@/tests/support/releases/kept';
import { repliesAt } from '@/tests/support/releases/replies';
import { keptPostgresql, keptSqlite } from '@/tests/support/releases/stores';
import { sendReport } from '@/tests/support/reports';
import { cleanEnvironment, COMMAND, startServer, type TestServer } from '@/tests/support/server';

const FIRST_RELEASE = '91cbd59';
const hasServers = hasPostgresql && hasRedis;
/** About the store that the bot is on. */
const NOT_IN_BACKUPS = /\/(health|audit)\?/;
const NOT_IN_ARCHIVES = /^\/api\/v1\/(?!sites\/|bots\/)|\/(shares|health|audit)\?/;

async function restored(release: string, database: string) {
  const files = releaseFiles(release);
  const dataDir = mkdtempSync(join(tmpdir(), 'footfall-restored-'));
  const env = { ...settingsAt(), FOOTFALL_DATA_DIR: dataDir, ...(await databaseEnv(database)) };
  execFileSync(process.execPath, [COMMAND, 'restore', files.path('backup.ndjson.gz')], {
    cwd: dataDir,
    env: { ...cleanEnvironment(), ...env },
  });
  const instance = files.recall('sqlite/instance');
  return {
    env,
    instance: { ...instance, replies: without(instance.replies, NOT_IN_BACKUPS) },
    dispose: () => rmSync(dataDir, { recursive: true }),
  };
}

function corrected(address: string, reply) {
  const withRows = (change) => ({ ...reply, body: reply.body.map((row) => ({ ...row, ...change(row) })) });
  // The first release marked the hours in a CSV as text, such as `'0`.
  if (/\/breakdown\/hour\?.*format=csv/.test(address)) return withRows(({ name }) => ({ name: name.replace("'", '') }));
  // It had no users of a kind or command. Where its JSON gains the reason as a field, its CSV has an empty cell to fill.
  if (/\/bots\/.*\/breakdown\/(kind|command)\?.*format=csv/.test(address)) {
    return withRows(({ users, usersMissing }) => ({ usersMissing: usersMissing || (users ? '' : 'not_measured') }));
  }
  return reply;
}

/** A reply may have gained fields. */
async function expectReplies(server: TestServer, replies: Record<string, unknown>) {
  const addresses = Object.keys(replies);
  expect(addresses.length).toBeGreaterThan(100);
  const now = await repliesAt(server, addresses);
  for (const address of addresses) expect(now[address], address).toMatchObject(corrected(address, replies[address]));
}

describe.each(releaseNames())('%s', (release) => {
  describe.for([
    { name: 'sqlite file', open: () => keptSqlite(release), isInPlace: true },
    { name: 'postgresql and redis', open: () => keptPostgresql(release, inject('postgresqlUrl')), isInPlace: true },
    { name: 'backup, into sqlite', open: () => restored(release, 'sqlite') },
    { name: 'backup, into postgresql', open: () => restored(release, 'postgresql') },
  ])('$name', ({ open, isInPlace }) => {
    let kept;
    let server: TestServer;
    const browser = (cookie = '') => apiClient(server.fetch, { origin: PUBLIC_URL, cookie });
    beforeAll(async () => {
      kept = await open();
      server = await startServer({ env: kept.env });
    });
    afterAll(async () => {
      await server?.close();
      await kept?.dispose();
    });

    test('every reply is as it was', () => expectReplies(server, kept.instance.replies));

    test('sessions, passwords, tokens and invitations work', async () => {
      const { owner, viewer, apiToken, invitation, site } = kept.instance;
      expect(server.output()).not.toContain('/join/');
      expect(await browser(owner.cookie).get('/account')).toMatchObject({ role: 'owner' });
      expect((await browser(viewer.cookie).get('/sites')).rows).toMatchObject([site]);
      expect((await browser(viewer.cookie).get('/bots')).rows).toEqual([]);
      await browser(viewer.cookie).post('/auth/sign-out');
      expect((await browser(viewer.cookie).send('GET', '/sites')).status).toBe(401);

      const change = { currentPassword: owner.password, newPassword: owner.password };
      const changed = await browser(owner.cookie).send('PUT', '/account/password', change);
      expect(await browser(cookieOf(changed.headers)).get('/account')).toMatchObject({ role: 'owner' });
      await browser().post('/auth/sign-in', viewer);
      await browser().post('/auth/join', { token: invitation, email: 'new@example.com', password: owner.password });
      const withToken = apiClient(server.fetch, { authorization: `Bearer ${apiToken}` });
      expect((await withToken.get('/sites')).rows).toMatchObject([site]);
    });

    test('share links open, with their passwords', async () => {
      const { site, bot, siteShare, botShare } = kept.instance;
      expect(await (await server.fetch(`/share/${siteShare}`)).text()).toContain(site.domain);
      const status = async (cookie = '') =>
        (await browser(cookie).send('GET', `/bots/${bot.id}/stats?share=${botShare.token}`)).status;
      const { headers } = await browser().send('POST', '/auth/unlock-share', botShare);
      expect([await status(), await status(botShare.cookie), await status(cookieOf(headers))]).toEqual([401, 200, 200]);
    });

    test('the bot’s key works, and what was counted is not counted again', async () => {
      const { counted, ...credentials } = kept.instance.bot;
      const bot = botClient(server, credentials);
      const again = await bot.updates([...counted.updates, message(1, { id: 1_000 })]);
      expect(again).toMatchObject({ accepted: 1, duplicates: counted.updates.length });
      expect(await bot.events(counted.event)).toMatchObject({ accepted: 0, duplicates: 1 });
      expect(await bot.stats()).toMatchObject({ users: 1, events: 2 });
      const { events } = await server.api.get('/bots/late/stats');
      expect(events).toBe(isInPlace ? 1 : 0);
    });

    test('counting goes on, and a new site starts from nothing', async () => {
      const { site, replies } = kept.instance;
      const before = Object.entries(replies).find(([address]) => address.includes('/counts?'))![1].body;
      expect((await sendReport(server, site)).body.sitePv).toBe(before.sitePv + 1);
      const added = await server.api.post('/sites', { domain: 'new.example', publicCounts: true });
      expect((await sendReport(server, added)).body.sitePv).toBe(1);
    });

    test('alerts are sent with their credentials, which the database no longer shows', async () => {
      const { id, botToken } = kept.instance.destination;
      const receiver = await startHttpReceiver(ALERT_PORT);
      onTestFinished(receiver.close);
      await server.api.post(`/alerts/destinations/${id}/test`);
      expect(receiver.requests).toMatchObject([{ path: `/bot${botToken}/sendMessage` }]);
      const { DATABASE_URL, FOOTFALL_DATA_DIR } = kept.env;
      const stored = DATABASE_URL
        ? JSON.stringify(await runOnPostgresql(DATABASE_URL, 'SELECT "target" FROM "AlertDestination"'))
        : ['footfall.db', 'footfall.db-wal']
            .map((name) => readFileSync(join(FOOTFALL_DATA_DIR, name), 'latin1'))
            .join();
      expect(stored).toContain('-1001234');
      expect(stored.includes(botToken)).toBe(false);
    });
  });

  test.each(DATABASES)('its archives import on %s with every reply as it was', async (database) => {
    const files = releaseFiles(release);
    const HLL_SECRET = files.unpack('sqlite/data/hll-secret').toString().trim();
    const server = await startServer({ env: { ...settingsAt(), ...(await databaseEnv(database)), HLL_SECRET } });
    onTestFinished(server.close);
    await upload(server, '/archives', files.read('site.ndjson.gz'));
    await upload(server, '/archives', files.read('bot.ndjson.gz'));
    await expectReplies(server, without(files.recall('sqlite/instance').replies, NOT_IN_ARCHIVES));
  });
});

describe('before SQLite is migrated', () => {
  function open() {
    const kept = keptSqlite(FIRST_RELEASE);
    onTestFinished(kept.dispose);
    return { ...kept, file: join(kept.env.FOOTFALL_DATA_DIR, 'footfall.db') };
  }

  function contentsOf(file: string) {
    const connection = new Sqlite(file, { readonly: true });
    const tables = connection.prepare(`SELECT name, sql FROM sqlite_schema WHERE type = 'table' ORDER BY name`).all();
    const contents = tables.map((table) => ({
      ...table,
      rows: connection.prepare(`SELECT * FROM "${table.name}"`).all(),
    }));
    connection.close();
    return contents;
  }

  test('one copy is kept, for its owner alone, and the start says where', async () => {
    const { env, file } = open();
    const before = contentsOf(file);
    const server = await startServer({ env });
    onTestFinished(server.close);
    const copy = `${file}.before-upgrade`;
    await server.restart();
    expect(server.output().split(copy)).toHaveLength(2);
    expect(contentsOf(copy)).toEqual(before);
    expect(statSync(copy).mode & 0o077).toBe(0);
    expect(readdirSync(env.FOOTFALL_DATA_DIR).filter((name) => name.includes('upgrade'))).toHaveLength(1);
  });

  test.skipIf(!findProgram(['prlimit']))(
    'a copy that does not fit stops the start, and nothing is changed',
    async () => {
      const { env, file } = open();
      const before = contentsOf(file);
      const { message } = await startServer({ env, wrapper: ['prlimit', '--fsize=100000'] }).catch((error) => error);
      expect(message).toMatch(
        /code 1:\nfootfall: The database must be copied to .* Nothing was changed\. Make room.*\n$/,
      );
      expect(contentsOf(file)).toEqual(before);
      expect(readdirSync(env.FOOTFALL_DATA_DIR).filter((name) => name.includes('upgrade'))).toEqual([]);
    },
  );
});

describe.skipIf(!hasServers)('beside what the first release put in public, ?schema=stats', () => {
  async function open() {
    const kept = await keptPostgresql(FIRST_RELEASE, inject('postgresqlUrl'));
    onTestFinished(kept.dispose);
    return kept;
  }

  async function start(env) {
    const server = await startServer({ env: { ...env, DATABASE_URL: `${env.DATABASE_URL}?schema=stats` } });
    onTestFinished(server.close);
    return server;
  }

  test('uses that data, also through a member of its role, until a restore moves it', async () => {
    const { env, instance } = await open();
    const role = `role_${crypto.randomUUID().slice(0, 8)}`;
    await runOnPostgresql(env.DATABASE_URL, `CREATE ROLE ${role} LOGIN IN ROLE footfall`);
    const server = await start({ ...env, DATABASE_URL: env.DATABASE_URL.replace('footfall@', `${role}@`) });
    await server.restart();
    expect((await server.api.get('/sites')).rows).toMatchObject([instance.site]);

    await server.stop();
    for (const command of ['backup', 'restore']) {
      execFileSync(process.execPath, [COMMAND, command, 'move.gz'], {
        cwd: server.dataDir,
        env: { ...cleanEnvironment(), ...server.env },
      });
    }
    const [dropOld] = /(?<=```sql\n).*(?= \\gexec)/.exec(readFileSync('docs/hosted-stores.md', 'utf8'))!;
    for (const { format } of await runOnPostgresql(env.DATABASE_URL, dropOld))
      await runOnPostgresql(env.DATABASE_URL, format);
    await server.restart();
    expect(server.output().match(/names the schema stats, but this instance’s data is in public/g)).toHaveLength(2);
    await expectReplies(server, without(instance.replies, NOT_IN_BACKUPS));
    expect(await runOnPostgresql(env.DATABASE_URL, `SELECT 1 FROM pg_tables WHERE schemaname = 'public'`)).toEqual([]);
  });

  test('with another secret is a new instance, which leaves that one alone', async () => {
    const { env } = await open();
    const server = await start({ DATABASE_URL: env.DATABASE_URL });
    expect((await server.api.get('/sites')).rows).toEqual([]);
    expect(await runOnPostgresql(env.DATABASE_URL, 'SELECT "name" FROM public._footfall_migrations')).toHaveLength(1);
  });
});
