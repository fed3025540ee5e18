import { gunzipSync } from 'node:zlib';
import fc from 'fast-check';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { StoreError } from '@/lib/common/errors';
import { currentTables } from '@/lib/db/tables';
import { simulateBlog } from '@/lib/demo/blog-traffic';
import { simulateBot } from '@/lib/demo/bot-traffic';
import { schedulerFor } from '@/lib/server/jobs';
import { importArchive } from '@/lib/transfer/archive/import-archive';
import { StoredFile, withFile } from '@/lib/transfer/files/stored-file';
import { transferJob } from '@/lib/transfer/housekeeping';
import { DATABASES, openApp, type App } from '@/tests/support/app';
import { botClient } from '@/tests/support/bots';
import { dumpLines, dumpOf, withCell, withManifest } from '@/tests/support/dumps';
import { everyAddress, everyReply, FILLED_AT, fillInstance, without } from '@/tests/support/filled-instance';
import { download, importingSite, upload } from '@/tests/support/imports';
import { sendReport } from '@/tests/support/reports';

const env = { HLL_SECRET: 'one secret for both instances' };
/** About the instance, its people or its stores, and not about a site's or bot's numbers. */
const NOT_IN_ARCHIVES = /^\/(?!sites\/|bots\/|s\/)|\/(shares|health)\?/;

let source: App;
let filled: Awaited<ReturnType<typeof fillInstance>>;
let sites: string[];
let bots: string[];
let siteArchive: Buffer;
let botArchive: Buffer;

beforeAll(async () => {
  source = await openApp({ env });
  const { runtime } = source;
  const simulation = { db: runtime.db, setTime: source.setTime, now: Date.parse(FILLED_AT), days: 12 };
  const blog = await simulateBlog({ ...simulation, intake: runtime.sites.intake, timeZone: 'Europe/Berlin' });
  const simulatedBot = await simulateBot({ ...simulation, bots: runtime.bots });
  filled = await fillInstance(source);
  sites = [filled.site.id, blog.site.id];
  bots = [filled.bot.id, simulatedBot.id];
  siteArchive = await download(source, `/sites/${filled.site.id}/archive`);
  botArchive = await download(source, '/bots/helper/archive');
});
afterAll(() => source.close());

async function storedRows(app: App) {
  const owned = currentTables().filter(({ name, owner }) => owner || /^(Site|Bot|ArchiveLoad|DeletedSite)$/.test(name));
  return (await Promise.all(owned.map(({ name }) => app.db.query(`SELECT 1 FROM "${name}"`)))).flat().length;
}

describe.each(DATABASES)('an archive, imported on %s', (database) => {
  it('gives every reply as it was, and counting and undoing go on', async () => {
    const target = await openApp({ database, env });
    // So that sites and imports get other keys than they had.
    const neighbour = await importingSite(target, { domain: 'neighbour.example' });
    await neighbour.import('date,views\n2025-03-01,5\n');
    const added = [];
    for (const path of [...sites.map((id) => `/sites/${id}`), ...bots.map((id) => `/bots/${id}`)]) {
      added.push(await upload(target, '/archives', await download(source, `${path}/archive`)));
    }
    expect(added.map(({ status, body }) => [status, body.id ?? body])).toEqual(
      [...sites, ...bots].map((id) => [201, id]),
    );
    const before = without(await everyReply(source, sites, bots), NOT_IN_ARCHIVES);
    expect(without(await everyReply(target, sites, bots), NOT_IN_ARCHIVES)).toEqual(before);
    // And back out of this database.
    const again = await download(target, '/bots/helper/archive');
    expect(dumpLines(again).length).toBe(dumpLines(botArchive).length);

    const { sitePv } = await filled.site.counts();
    expect((await sendReport(target, filled.site)).body.sitePv).toBe(sitePv + 1);
    const plausible = (await target.api.get(`${filled.site.base}/imports`)).rows[1];
    await target.api.delete(`${filled.site.base}/imports/${plausible.id}`);
    expect((await target.api.get(`${filled.site.base}/stats?from=2025-03-01&to=2025-03-02`)).views).toBe(12_000);
    expect(await neighbour.days()).toEqual({ '2025-03-01': [5, 0] });

    const bot = botClient(target, added[2].body);
    expect(added[2].body.keepsPseudonyms).toBe(true);
    expect((await botClient(target, filled.bot).send('events', [])).status).toBe(401);
    expect(
      await bot.events([
        { id: 'first', user: '1' },
        { id: 'next', user: '1' },
      ]),
    ).toMatchObject({ accepted: 1, duplicates: 1 });
    expect((await bot.stats()).users).toBe(3);
    await target.close();
  });

  it('leaves nothing behind where the store stops halfway, once the job has run', async () => {
    const target = await openApp({ database });
    let calls = 0;
    const transaction = (work, options) =>
      ++calls > 6
        ? Promise.reject(new StoreError('database', 'nothing-written', null))
        : target.db.transaction(work, options);
    const context = { ...target.runtime, db: Object.assign(Object.create(target.db), { transaction }) };
    await expect(withFile(StoredFile.spool([siteArchive]), (file) => importArchive(context, file))).rejects.toThrow(
      StoreError,
    );
    expect(await target.api.get('/sites')).toEqual({ rows: [] });
    expect(await storedRows(target)).toBeGreaterThan(0);
    target.setTime('2025-03-10T13:00:00Z');
    await transferJob(target.runtime).run();
    expect(await storedRows(target)).toBe(0);
    await target.close();
  });
});

describe('an archive', () => {
  let target: App;
  beforeAll(async () => void (target = await openApp()));
  afterAll(() => target.close());

  it('holds no secret, person or other site', async () => {
    const text = `${gunzipSync(siteArchive)}${gunzipSync(botArchive)}`;
    const [{ keyHash }] = await source.db.query<{ keyHash: string }>(
      `SELECT "keyHash" FROM "Bot" WHERE "id" = 'helper'`,
    );
    for (const secret of [env.HLL_SECRET, keyHash, '@example.com', '"Share"', '"Grant"', sites[1]]) {
      expect(text).not.toContain(secret);
    }
  });

  it.each([
    ['newer_version', () => withManifest(siteArchive, { version: 2 })],
    [
      'newer_version',
      () => withManifest(botArchive, { migrations: [...dumpLines(botArchive)[0].migrations, '9999_later'] }),
    ],
    ['not_an_archive', () => withManifest(siteArchive, { kind: 'backup', hllSecret: 'x' })],
    ['not_an_archive', () => Buffer.from('date,views\n')],
    ['damaged_file', () => siteArchive.subarray(0, -20)],
    ['damaged_file', () => dumpOf(dumpLines(siteArchive).slice(0, -1))],
    [
      'damaged_file',
      () => dumpOf(dumpLines(siteArchive).toSpliced(dumpLines(siteArchive).findLastIndex(Array.isArray), 1)),
    ],
    [
      'damaged_file',
      () => dumpOf(dumpLines(siteArchive).toSpliced(1, 0, { table: 'Site"; DROP TABLE "User', columns: [] })),
    ],
    ['damaged_file', () => withManifest(botArchive, { kind: 'site' })],
    ['damaged_file', () => withCell(siteArchive, 'SiteDay', 'siteKey', 999)],
    ['damaged_file', () => withCell(siteArchive, 'ImportDay', 'importKey', 999)],
    ['damaged_file', () => withCell(siteArchive, 'SiteDay', 'views', -5)],
    ['damaged_file', () => withCell(siteArchive, 'SiteDay', 'views', '5')],
    ['damaged_file', () => withCell(siteArchive, 'SiteDay', 'day', 2_000_000_000)],
    ['damaged_file', () => withCell(siteArchive, 'Site', 'id', '</script>')],
    ['damaged_file', () => withCell(siteArchive, 'Site', 'timeZone', 'Mars/Olympus')],
    ['damaged_file', () => withCell(siteArchive, 'PageMerge', 'intoHash', 2 ** 32)],
    ['damaged_file', () => withCell(siteArchive, 'SiteFacetDay', 'code', 256)],
    ['damaged_file', () => withCell(siteArchive, 'Site', 'aliases', '{')],
    ['damaged_file', () => withCell(siteArchive, 'PageName', 'path', 'javascript:alert(1)')],
    ['damaged_file', () => withCell(siteArchive, 'Import', 'summary', '{}')],
    ['damaged_file', () => withCell(botArchive, 'BotSketch', 'bytes', 'AAAA')],
    ['damaged_file', () => withCell(botArchive, 'BotCount', 'botId', 'another')],
  ])('is refused as %s (%#), untouched', async (code, file) => {
    const { status, body } = await upload(target, '/archives', file());
    expect([status, body.error?.code]).toEqual([422, code]);
    expect(await storedRows(target)).toBe(0);
  });

  it('cannot bring rows that are not its own', async () => {
    const lines = dumpLines(siteArchive);
    const setting = [{ table: 'Setting', columns: ['name', 'value'] }, ['planted', 'x']];
    const file = dumpOf([...lines.slice(0, -1), ...setting, { end: true, rows: lines.at(-1).rows + 1 }]);
    expect((await upload(target, '/archives?id=planted', file)).status).toBe(201);
    expect(await target.db.query(`SELECT 1 FROM "Setting" WHERE "name" = 'planted'`)).toEqual([]);
  });

  it('is not taken for another counter’s file', async () => {
    expect((await filled.site.send(siteArchive)).body.error.code).toBe('misplaced_archive');
  });

  it('needs another id where its own is taken, and is read unpacked too', async () => {
    expect((await upload(target, '/archives', gunzipSync(siteArchive))).status).toBe(201);
    expect((await upload(target, '/archives', siteArchive)).body.error.code).toBe('id_taken');
    expect((await upload(target, '/archives?id=copy', siteArchive)).body).toEqual({
      kind: 'site',
      id: 'copy',
      name: 'example.com',
    });
    expect(await target.api.get('/sites/copy/stats')).toEqual(await source.api.get(`${filled.site.base}/stats`));
  });

  it('keeps a bot’s numbers under another secret, and marks the day', async () => {
    const { body } = await upload(target, '/archives', botArchive);
    expect(body.keepsPseudonyms).toBe(false);
    expect((await upload(target, '/archives', botArchive)).status).toBe(409);
    const stats = await botClient(target, body).stats('2025-02-01', '2025-03-10');
    expect(stats).toMatchObject({ users: (await filled.bot.stats('2025-02-01', '2025-03-10')).users, events: 74 });
    expect(stats.days.at(-1).notes).toEqual(['secret_changed']);
  });

  it('is refused, or answers every route, whichever cell is changed', async () => {
    const cells = (file: Buffer) =>
      dumpLines(file).flatMap((line, at, lines) =>
        line.table && Array.isArray(lines[at + 1])
          ? line.columns.map((column) => ({ file, table: line.table, column }))
          : [],
      );
    const value = fc.constantFrom(-1, 0, 255, 99_999, 1e15, '', 'x', '[]', null);
    let next = 0;
    const property = fc.asyncProperty(
      fc.constantFrom(...cells(siteArchive), ...cells(botArchive)),
      value,
      async (cell, given) => {
        const { status, body } = await upload(
          target,
          `/archives?id=a${next++}`,
          withCell(cell.file, cell.table, cell.column, given),
        );
        expect([201, 422], `${cell.table}.${cell.column}`).toContain(status);
        if (status === 422) return;
        const addresses = await everyAddress(
          target,
          body.kind === 'site' ? [body.id] : [],
          body.kind === 'bot' ? [body.id] : [],
        );
        for (const address of [...addresses.keys()].filter(
          (one) => /\?(from=2024[^&]*&to=[^&]*)?$/.test(one) && one.includes(body.id),
        )) {
          expect((await target.api.send('GET', address)).status, `${cell.table}.${cell.column}: ${address}`).toBe(200);
        }
      },
    );
    await fc.assert(property, { numRuns: 30 });
    await schedulerFor(target.runtime).runDue();
    expect(target.logged.filter(({ message }) => /failed/.test(message))).toEqual([]);
  });
});
