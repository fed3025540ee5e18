import { execFile } from 'node:child_process';
import { mkdtempSync, readdirSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, it, onTestFinished } from 'vitest';
import { download, fixture, importingSite } from '@/tests/support/imports';
import { sendReport } from '@/tests/support/reports';
import { cleanEnvironment, COMMAND, startServer, type TestServer } from '@/tests/support/server';

const folder = mkdtempSync(join(tmpdir(), 'footfall-commands-'));
let server: TestServer;
let site;

function footfall(args: string[], env = {}) {
  const options = { cwd: folder, env: { ...cleanEnvironment(), FOOTFALL_DATA_DIR: server.dataDir, ...env } };
  return new Promise<{ code: unknown; output: string }>((resolve) =>
    execFile(process.execPath, [COMMAND, ...args], options as object, (error, out, err) =>
      resolve({ code: error?.code ?? 0, output: `${out}${err}` }),
    ),
  );
}

const failsWith = (words: string) => ({
  code: 1,
  output: expect.stringMatching(new RegExp(`^footfall: .*${words}.*\n$`)),
});

beforeAll(async () => {
  server = await startServer();
  site = await importingSite(server);
  await sendReport(server, site);
});
afterAll(async () => {
  await server.close();
  rmSync(folder, { recursive: true });
});

it('imports a file beside the running server', async () => {
  writeFileSync(join(folder, 'days.csv'), fixture('days.csv'));
  expect((await footfall(['import', 'days.csv', '--dry-run'])).output).toContain('Views: 14214');
  expect((await site.counts()).sitePv).toBe(1);
  expect((await footfall(['import', 'days.csv', '--site', 'www.example.com'])).code).toBe(0);
  expect((await site.counts()).sitePv).toBe(14_215);

  writeFileSync(join(folder, 'unclear.csv'), 'date,views\n03/04/2025,1\n');
  expect(await footfall(['import', 'unclear.csv'])).toEqual(failsWith('unclear.csv, line 2.*--date-order dmy'));
  expect(await footfall(['import', 'missing.csv'])).toEqual(failsWith('missing.csv could not be read'));
});

it('reads a file by the columns and the encoding that are named', async () => {
  writeFileSync(join(folder, 'odd.csv'), Buffer.from('Link,Reads\n/\xff,5\n', 'latin1'));
  expect(await footfall(['import', 'odd.csv'])).toEqual(failsWith('"Link", "Reads".*--views-column'));
  const flags = ['--path-column', 'Link', '--views-column', '2', '--encoding', 'Windows-1251', '--dry-run'];
  const { output } = await footfall(['import', 'odd.csv', ...flags]);
  expect(output).toContain('Columns: path from "Link", views from "Reads".\nEncoding: windows-1251.');
  expect(output).toContain('/я (5)');
});

it('backs up the running server, and restores into another folder', async () => {
  const { output } = await footfall(['backup', 'all.gz']);
  expect(output).toContain('Backed up 1 site');
  expect(output).toContain(` to ${realpathSync(join(folder, 'all.gz'))} (`);
  expect(await footfall(['backup', 'all.gz'])).toEqual(failsWith('exists already'));
  expect(await footfall(['backup', 'no/such/folder.gz'])).toEqual(failsWith('could not be written'));
  expect(await footfall(['backup', 'x.gz'], { HLL_SECRET: 'another' })).toEqual(failsWith('HLL_SECRET'));
  expect(await footfall(['backup', 'x.gz'], { FOOTFALL_DATA_DIR: 'nowhere' })).toEqual(failsWith('no Footfall data'));
  expect(readdirSync(folder).filter((name) => /^(x\.gz|nowhere)|\.part$/.test(name))).toEqual([]);
  expect(await footfall(['restore', 'all.gz'])).toEqual(failsWith('left untouched'));

  const env = { FOOTFALL_DATA_DIR: join(folder, 'restored') };
  expect((await footfall(['restore', 'all.gz'], env)).code).toBe(0);
  const restored = await startServer({ env });
  onTestFinished(restored.close);
  expect((await sendReport(restored, site)).body.sitePv).toBe((await site.counts()).sitePv + 1);
});

it('adds the site in an archive', async () => {
  writeFileSync(join(folder, 'site.gz'), await download(server, `${site.base}/archive`));
  expect(await footfall(['import', 'site.gz'])).toEqual(failsWith('already'));
  expect(await footfall(['import', 'site.gz', '--id', 'new'])).toEqual(failsWith('cannot have the id new'));
  expect((await footfall(['import', 'site.gz', '--id', 'copy'])).output).toMatch(/with the id copy.\n$/);
  expect((await footfall(['import', 'site.gz'], { FOOTFALL_DATA_DIR: join(folder, 'elsewhere') })).output).toContain(
    'that is a new instance',
  );
  expect(await (await server.fetch('/s/copy/counts?path=/')).json()).toEqual(await site.counts());
});
