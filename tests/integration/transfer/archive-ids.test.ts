import { readdirSync } from 'node:fs';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { ownerRoutes } from '@/lib/api/routes';
import { openApp, type App } from '@/tests/support/app';
import { dumpLines, dumpOf } from '@/tests/support/dumps';
import { download, importingSite, upload } from '@/tests/support/imports';

let app: App;
let siteId: string;
const archives: Record<string, Buffer> = {};
beforeAll(async () => {
  app = await openApp();
  siteId = (await importingSite(app)).id;
  await app.api.post('/bots', { id: 'helper' });
  archives.sites = await download(app, `/sites/${siteId}/archive`);
  archives.bots = await download(app, '/bots/helper/archive');
});
afterAll(() => app.close());

const load = (file: Buffer, id: string) => upload(app, `/archives?${new URLSearchParams({ id })}`, file);

/** The names of pages and routes that stand where an id would. */
function fixedNamesUnder(folder: string): string[] {
  const pages = readdirSync(`app/(dashboard)/${folder}`, { withFileTypes: true }).filter((entry) =>
    entry.isDirectory(),
  );
  const routes = ownerRoutes.map(({ path }) => path.split('/')).filter(([, first]) => first === folder);
  return [...pages.map(({ name }) => name), ...routes.map(([, , name = '']) => name)].filter((name) =>
    /^\w/.test(name),
  );
}

it('refuses every id that a page or a route would shadow', async () => {
  const shadowed = ['sites', 'bots'].flatMap((folder) => fixedNamesUnder(folder).map((id) => [folder, id]));
  expect(shadowed).toContainEqual(['sites', 'new']);
  for (const [folder, id] of shadowed) {
    const { status, body } = await load(archives[folder], id);
    expect([status, body.error?.details]).toEqual([409, { cause: 'reserved', id }]);
  }
  expect((await load(archives.bots, 'new')).status).toBe(201);
});

it('refuses such an id in the archive itself, and takes the site under another', async () => {
  const file = dumpOf(JSON.parse(JSON.stringify(dumpLines(archives.sites)).replaceAll(siteId, 'new')));
  expect((await upload(app, '/archives', file)).body.error.code).toBe('id_taken');
  expect((await load(file, 'renewed')).status).toBe(201);
});

it.each(['', '.', '..', 'a/b', 'a?b', 'a#b', '%6Eew', 'new ', 'a\n', '网站', 'x'.repeat(65)])(
  'refuses the id %j, which an address cannot hold',
  async (id) => {
    for (const file of Object.values(archives)) expect((await load(file, id)).status).toBe(400);
  },
);
