/**
 * `npm run release-fixtures -- <commit>` builds that commit, uses it, and keeps what it stored and what it promised in
 * tests/fixtures/releases. The tests pick up every folder there.
 */
import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { chromium } from '@playwright/test';
import { findChromium, findPostgresql, startPostgresql, startRedis } from '@/scripts/services';
import { botClient } from '@/tests/support/bots';
import { download } from '@/tests/support/imports';
import { BROWSER_USER_AGENT } from '@/tests/support/reports';
import { cleanEnvironment, startServer, type TestServer } from '@/tests/support/server';
import { READ_PAGES, readerOf } from './browser';
import { fillRelease } from './fill';
import { releaseFiles, RELEASES_FOLDER, settingsAt } from './kept';
import { readKeys } from './redis-keys';
import { addressesIn, repliesAt } from './replies';

const commit = execFileSync('git', ['rev-parse', '--short=7', process.argv[2] ?? 'HEAD'], { encoding: 'utf8' }).trim();
const target = join(RELEASES_FOLDER, commit);
if (existsSync(target)) {
  console.error(`${target} exists. What a release wrote is never made anew.`);
  process.exit(1);
}

/** Left in place after a failure, so that another try need not build again. */
const checkout = join(tmpdir(), `footfall-release-${commit}`);
const command = join(checkout, 'dist', 'footfall.js');
const draft = mkdtempSync(join(tmpdir(), 'footfall-fixtures-'));
const files = releaseFiles(draft);

function buildRelease() {
  mkdirSync(checkout, { recursive: true });
  execFileSync('tar', ['-x', '-C', checkout], {
    input: execFileSync('git', ['archive', commit], { maxBuffer: Infinity }),
  });
  execFileSync('npm', ['run', 'prepare'], { cwd: checkout, stdio: 'inherit' });
}

function runCommand(server: TestServer, ...args: string[]) {
  const env = { ...cleanEnvironment(), ...server.env };
  return execFileSync(process.execPath, [command, ...args], { cwd: draft, env, encoding: 'utf8' });
}

/** `whileRunning` must change nothing. The server is killed in the end, as it leaves the most for an upgrade to find. */
async function useRelease(stores: object, whileRunning?: (server: TestServer, instance) => Promise<void>) {
  const server = await startServer({ command, env: { ...settingsAt(), ...stores } });
  const late = botClient(server, await server.api.post('/bots', { id: 'late' }));
  const instance = await fillRelease(server);
  const [{ id: importId }] = (await server.api.get(`/sites/${instance.site.id}/imports`)).rows;
  const ids = { siteId: instance.site.id, botId: instance.bot.id, importId, count: 'sitePv' };
  const replies = await repliesAt(server, addressesIn(await server.api.get('/openapi.json'), ids));
  await whileRunning?.(server, instance);
  // Where there is a Redis, only that has this event.
  await late.events({ id: 'last', user: '1' });
  await server.kill();
  return { server, instance: { ...instance, replies } };
}

async function keepCopies(server: TestServer, { site, bot }) {
  runCommand(server, 'backup', files.path('backup.ndjson.gz'));
  files.write('site.ndjson.gz', await download(server, `/sites/${site.id}/archive`));
  files.write('bot.ndjson.gz', await download(server, `/bots/${bot.id}/archive`));
}

async function keepContract(server: TestServer, { site }) {
  const bytesAt = async (path: string) => Buffer.from(await (await server.fetch(path)).arrayBuffer());
  files.pack('tracker.js', await bytesAt(`/s/${site.id}/t.js`));
  files.write('footfall-sdk.tgz', await bytesAt('/s/sdk/footfall-sdk.tgz'));
  files.keep('contract', {
    openApi: await server.api.get('/openapi.json'),
    help: runCommand(server, '--help'),
    variables: readFileSync(join(checkout, 'docs/settings.md'), 'utf8').match(/(?<=^\| `)[A-Z_]+(?=`)/gm),
    pages: readdirSync(join(checkout, 'app'), { recursive: true, encoding: 'utf8' })
      .filter((file) => file.endsWith('page.tsx'))
      .map((file) => `/${file}`.replace(/\/\(\w+\)|\/page\.tsx$/g, '') || '/'),
  });
}

async function keepBrowsers(server: TestServer, { site }) {
  const browser = await chromium.launch({ executablePath: findChromium() });
  const open = async () => readerOf(await browser.newContext({ userAgent: BROWSER_USER_AGENT }), server, site);
  const reader = await open();
  for (const path of READ_PAGES) await reader.visit(path);
  const optedOut = await open();
  const isTold = optedOut.page.waitForEvent('dialog').then((dialog) => dialog.accept());
  await Promise.all([isTold, optedOut.page.goto(`${optedOut.origin}/#footfall-ignore`)]);
  files.keep('browsers', {
    reader: await reader.page.context().storageState(),
    optedOut: await optedOut.page.context().storageState(),
  });
  await browser.close();
}

async function keepSqlite() {
  const { server, instance } = await useRelease({}, async (running, filled) => {
    await keepCopies(running, filled);
    await keepContract(running, filled);
  });
  files.packDataFolder(server.dataDir);
  files.keep('sqlite/instance', instance);
  // Only now, as the browsers' views would change the numbers.
  await server.restart();
  await keepBrowsers(server, instance);
  await server.close();
}

async function keepPostgresqlAndRedis() {
  const [postgresql, redis] = [await startPostgresql(['-F']), await startRedis()];
  const hllSecret = 'the secret of a test fixture';
  const { server, instance } = await useRelease({
    DATABASE_URL: postgresql.url,
    REDIS_URL: redis.url,
    HLL_SECRET: hllSecret,
  });
  const dump = execFileSync(join(findPostgresql()!, 'pg_dump'), ['--inserts', '--no-owner', postgresql.url], {
    encoding: 'utf8',
  });
  // Without what only psql, or only this version of the server, understands.
  files.pack('postgresql/dump.sql', dump.replace(/^(\\|SET ).*\n/gm, ''));
  files.keep('postgresql/redis', await readKeys(redis.url));
  files.keep('postgresql/instance', { ...instance, hllSecret });
  await Promise.all([server.close(), postgresql.dispose(), redis.dispose()]);
}

buildRelease();
await keepSqlite();
await keepPostgresqlAndRedis();
cpSync(draft, target, { recursive: true });
for (const folder of [draft, checkout]) rmSync(folder, { recursive: true });
console.log(`Wrote ${target}.`);
