/** Names that go on past a hash route: refused from browsers, never made on the server, and removed where stored. */
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { writeSetting } from '@/lib/db/installation-settings';
import { insertSql } from '@/lib/db/sql-text';
import { currentTables } from '@/lib/db/tables';
import { formatHash, hashPage } from '@/lib/protocol/page';
import { restoreInstance } from '@/lib/server/restore-instance';
import { readSettings } from '@/lib/server/settings';
import { StoredFile, withFile } from '@/lib/transfer/files/stored-file';
import { REMOVAL_DUE } from '@/lib/transfer/store/unsafe-names';
import { createPostgresqlDatabase, runOnPostgresql, startPostgresql } from '@/scripts/services';
import { databaseEnv, DATABASES, openApp, type App } from '@/tests/support/app';
import { dumpLines, dumpOf } from '@/tests/support/dumps';
import { importingSite, upload } from '@/tests/support/imports';
import { releasedPageOf } from '@/tests/support/released-page';
import { releaseFiles } from '@/tests/support/releases/kept';
import { browserHeaders, sendReport } from '@/tests/support/reports';
import { CUT_ROUTES, WHOLE_PAGES } from '@/tests/support/route-cases';
import { addSite } from '@/tests/support/site-traffic';

const UNSAFE = [...new Set(CUT_ROUTES.map(([address]) => releasedPageOf(address)))];
const MINI_APP = UNSAFE[0]!;
const PERSONAL = /Zebulon|700000000\d|tgWebApp|(=|%3D|people\/)secret|manual\/?#/i;

async function open(options: Parameters<typeof openApp>[0]) {
  const app = await openApp(options);
  onTestFinished(() => app.close());
  return app;
}

async function everyRow({ db }: App) {
  return JSON.stringify(await Promise.all(currentTables().map(({ name }) => db.query(`SELECT * FROM "${name}"`))));
}

function sendName(app: App, site: { id: string; domain: string }, body: string) {
  return app.fetch(`/s/${site.id}/name`, { method: 'POST', headers: browserHeaders(site), body });
}

describe.each(DATABASES)('on %s', (database) => {
  test('an older script’s name is refused and not asked for again, and no loss is claimed', async () => {
    const app = await open({ database });
    const site = await addSite(app, { learnPaths: true });
    for (const page of UNSAFE) {
      expect((await sendReport(app, site, { page })).body.wantName).toBe(true);
      const reply = await sendName(app, site, page);
      expect(reply.status).toBe(400);
      expect(await reply.text()).not.toMatch(PERSONAL);
      expect((await sendReport(app, site, { page })).body).toEqual({ counted: true });
    }
    for (const page of WHOLE_PAGES) {
      await sendReport(app, site, { page });
      expect(await (await sendName(app, site, page)).json(), page).toEqual({ named: true });
    }
    await sendName(app, site, '/#/never-counted&code=secret');
    await app.runtime.sites.intake.flush();
    expect(await app.db.query('SELECT 1 FROM "RefusedName"')).toHaveLength(UNSAFE.length);
    expect(await app.db.query('SELECT 1 FROM "RefusalDay"')).toEqual([]);
    expect((await site.get('stats')).views).toBe(2 * UNSAFE.length + WHOLE_PAGES.length);
    expect(await everyRow(app)).not.toMatch(PERSONAL);
  });

  test('lists, imports, typed counts, corrections and badges all end a route in the same place', async () => {
    const app = await open({ database });
    const site = await importingSite(app);
    await site.import('date,path,views\n2025-03-01,/#/cart&code=secret1,2\n2025-03-01,/#/cart&code=secret2,3\n');
    await app.api.post(`${site.base}/names`, { addresses: CUT_ROUTES.map(([address]) => address) });
    await app.api.put(`${site.base}/starting-counts/pages`, { address: '/#/cart/code=secret', views: 9, visitors: 1 });
    await sendReport(app, site, { page: MINI_APP });
    const name = `${site.base}/pages/${formatHash(hashPage(MINI_APP))}/name`;
    expect((await app.api.send('PUT', name, { address: MINI_APP })).status).toBe(422);

    expect((await site.counts('/#/cart#top')).pagePv).toBe(14);
    const badge = await app.fetch(`/s/${site.id}/badge/pagePv.svg?path=${encodeURIComponent('/#/cart&code=c9')}`);
    expect(await badge.text()).toContain('>14<');
    expect(await everyRow(app)).not.toMatch(PERSONAL);
  });
});

const release = releaseFiles('91cbd59');
const { site: keptSite } = release.recall('sqlite/instance');
/** More than one batch of rows. */
const MANY = Array.from({ length: 1_100 }, (_, index) => `/#/cart&code=secret${index}`);

type Rows = Record<string, Record<string, string | number | null>[]>;

/** What the release would hold after such visits, an import of them and a weekly alert. */
function releasedRows(siteKey: number, importKey: number): Rows {
  const pages = [...UNSAFE, ...MANY, ...WHOLE_PAGES];
  return {
    PageTotal: pages.map((page) => ({ siteKey, hash: hashPage(page), views: 3, visitorDays: 1 })),
    PageName: [
      ...pages.map((path) => ({ siteKey, hash: hashPage(path), path, collidingPath: null })),
      { siteKey, hash: 1, path: '/first', collidingPath: MINI_APP },
      { siteKey, hash: 2, path: MINI_APP, collidingPath: '/second' },
      { siteKey, hash: 3, path: MINI_APP, collidingPath: UNSAFE[1]! },
    ],
    ImportPage: [{ importKey, hash: hashPage(MINI_APP), path: MINI_APP, views: 41, visitors: 5 }],
  };
}

function withTopPage(summary: string) {
  const { topPages, ...rest } = JSON.parse(summary);
  return JSON.stringify({ ...rest, topPages: [{ path: MINI_APP, views: 41 }, ...topPages] });
}

const weeklyAlert = (path: string | null) =>
  JSON.stringify({ type: 'weekly', figures: { topPages: [{ hash: '00000001', path, views: 3 }] } });

type Run = (text: string) => Promise<Record<string, never>[]>;

const literal = (value: unknown) => (typeof value === 'string' ? `'${value.replaceAll("'", "''")}'` : String(value));

async function plantInDatabase(run: Run) {
  const [{ key, siteKey, summary }] = await run(`SELECT * FROM "Import" WHERE "state" = 'applied' ORDER BY "key"`);
  for (const [table, rows] of Object.entries(releasedRows(siteKey, key))) {
    const values = rows.flatMap(Object.values).map(literal);
    await run(insertSql(table, Object.keys(rows[0]!), rows.length).replace(/\?/g, () => values.shift()!));
  }
  await run(`UPDATE "Import" SET "summary" = ${literal(withTopPage(summary))} WHERE "key" = ${key}`);
  await run(`INSERT INTO "AlertMessage" ("id", "destinationId", "alert", "state", "attempts", "nextAttemptAt", "createdAt")
    SELECT 'planted', "id", ${literal(weeklyAlert(MINI_APP))}, 'sent', 1, "createdAt", "createdAt"
    FROM "AlertDestination" LIMIT 1`);
}

function plantInDump(name: string) {
  const lines = dumpLines(release.read(name));
  const headingOf = (table: string) => lines.findIndex((line) => line.table === table);
  const { columns } = lines[headingOf('Import')];
  const applied = lines.slice(headingOf('Import') + 1).find((row) => row[columns.indexOf('state')] === 'applied');
  const [key, siteKey, summary] = ['key', 'siteKey', 'summary'].map((column) => applied[columns.indexOf(column)]);
  applied[columns.indexOf('summary')] = withTopPage(summary);
  for (const [table, rows] of Object.entries(releasedRows(siteKey, key))) {
    const at = headingOf(table);
    lines.splice(at + 1, 0, ...rows.map((row) => lines[at].columns.map((column: string) => row[column])));
    lines.at(-1).rows += rows.length;
  }
  return dumpOf(lines);
}

async function expectRemoved(app: App, site = keptSite) {
  expect(await everyRow(app)).not.toMatch(PERSONAL);
  const names = new Map(
    (await app.db.query('SELECT * FROM "PageName"')).map((row) => [row.hash, [row.path, row.collidingPath]]),
  );
  for (const page of WHOLE_PAGES) expect(names.get(hashPage(page))).toEqual([page, null]);
  expect([1, 2, 3].map((hash) => names.get(hash))).toEqual([['/first', null], ['/second', null], undefined]);

  const hash = hashPage(MINI_APP);
  expect(await app.db.query('SELECT "path", "views" FROM "ImportPage" WHERE "hash" = ?', [hash])).toEqual([
    { path: '', views: 41 },
  ]);
  expect(JSON.stringify(await app.api.get(`/sites/${site.id}/imports`))).toContain('{"path":"","views":41}');
  const { rows } = await app.api.get(`/sites/${site.id}/names?search=${formatHash(hash)}`);
  expect(rows).toMatchObject([{ path: null, views: 3 }]);
  expect((await sendReport(app, site, { page: MINI_APP })).body.wantName).toBeUndefined();
  expect((await sendReport(app, site, { page: '/#/cart' })).body.wantName).toBe(true);
  expect(await app.db.query('SELECT 1 FROM "Setting" WHERE "name" = ?', [REMOVAL_DUE])).toEqual([]);
}

function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'footfall-names-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

/** The app, and what it told the operator as it started. */
async function upgrade(env: object) {
  const log = vi.spyOn(console, 'log').mockImplementation(() => {});
  try {
    return { app: await open({ env }), told: log.mock.calls.join('\n') };
  } finally {
    log.mockRestore();
  }
}

describe('what release 91cbd59 stored', () => {
  test('goes from every file of a SQLite data folder, with what had been deleted before', async () => {
    const folder = release.unpackDataFolder(scratchFolder());
    const earlier = new Sqlite(join(folder, 'footfall.db'));
    await plantInDatabase(async (text) => {
      const statement = earlier.prepare<[], never>(text);
      return statement.reader ? statement.all() : (statement.run(), []);
    });
    earlier.exec(`DELETE FROM "PageName" WHERE "path" LIKE '%secret10%'`).close();
    const filesWithNames = () =>
      readdirSync(folder).filter((name) => PERSONAL.test(readFileSync(join(folder, name), 'latin1')));
    expect(filesWithNames()).toEqual(['footfall.db']);

    const { app, told } = await upgrade({ FOOTFALL_DATA_DIR: folder });
    expect(told).toMatch(/personal data, were removed: 1\d{3}\./);
    expect(filesWithNames()).toEqual([]);
    await expectRemoved(app);
    const copy = new Sqlite(join(folder, 'footfall.db.before-upgrade'));
    expect(copy.prepare('SELECT "path" FROM "PageName"').pluck().all()).toEqual(expect.arrayContaining(WHOLE_PAGES));
    copy.close();
  });

  test('goes from postgresql and its tables’ files, when two instances start together', async () => {
    // A server of its own, as any other test's open transaction would keep old rows alive.
    const server = await startPostgresql(['-F', '-c', 'autovacuum=off']);
    onTestFinished(() => server.dispose());
    const url = await createPostgresqlDatabase(server.url);
    const run = (text: string) => runOnPostgresql(url, text) as ReturnType<Run>;
    await run(release.unpack('postgresql/dump.sql').toString());
    await plantInDatabase(run);
    await run('ANALYZE');
    async function tablesWithNames() {
      await run('CHECKPOINT');
      const files = await run(`SELECT relname, encode(pg_read_binary_file(pg_relation_filepath(oid)), 'escape') AS bytes
        FROM pg_class WHERE relnamespace = 'public'::regnamespace AND relkind = 'r' ORDER BY relname`);
      return files.filter(({ bytes }) => PERSONAL.test(bytes)).map(({ relname }) => relname);
    }
    expect(await tablesWithNames()).toEqual(expect.arrayContaining(['AlertMessage', 'ImportPage', 'PageName']));

    const { site, hllSecret } = release.recall('postgresql/instance');
    const env = { DATABASE_URL: url, HLL_SECRET: hllSecret };
    const log = vi.spyOn(console, 'log').mockImplementation(() => {});
    onTestFinished(() => log.mockRestore());
    const [app] = await Promise.all([open({ env }), open({ env })]);
    await expectRemoved(app, site);
    expect(await app.db.query(`SELECT "alert" FROM "AlertMessage" WHERE "id" = 'planted'`)).toEqual([
      { alert: weeklyAlert(null) },
    ]);
    // An instance's open transaction can keep old rows alive through the other's rewrite, so the files are read after
    // one more start, as if the first had been cut short.
    await writeSetting(app.db, REMOVAL_DUE, 'to remove');
    await open({ env });
    expect(await tablesWithNames()).toEqual([]);
  });

  test.each(DATABASES)('goes from a backup that is restored into %s', async (database) => {
    const env = { FOOTFALL_DATA_DIR: scratchFolder(), ...(await databaseEnv(database)) };
    const backup = StoredFile.spool([plantInDump('backup.ndjson.gz')]);
    await withFile(backup, (file) => restoreInstance(readSettings(env), file));
    for (const name of readdirSync(env.FOOTFALL_DATA_DIR)) {
      expect(readFileSync(join(env.FOOTFALL_DATA_DIR, name), 'latin1')).not.toMatch(PERSONAL);
    }
    await expectRemoved(await open({ env }));
  });

  test.each(DATABASES)('goes from an archive that is loaded into %s', async (database) => {
    const app = await open({ database });
    expect((await upload(app, '/archives', plantInDump('site.ndjson.gz'))).status).toBe(201);
    await expectRemoved(app);
  });
});
