import fc from 'fast-check';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { codeName, codeOf, groupOfSource } from '@/lib/protocol/codes';
import { isHostOf } from '@/lib/sites/model/domains';
import { sourceCode } from '@/lib/transfer/import/foreign-names';
import { openApp, type App } from '@/tests/support/app';
import { SOFTWARE_CASES } from '@/tests/support/classification-cases';
import { download, upload } from '@/tests/support/imports';
import { sendReport } from '@/tests/support/reports';
import { addSite } from '@/tests/support/site-traffic';

let app: App;
beforeAll(async () => void (app = await openApp()));
afterAll(() => app.close());

test('subdomains, translated pages and apps are counted, also after a move by archive', async () => {
  const site = await addSite(app, { aliases: ['https://*.Example.com/', '*.例子.中国', 'capacitor://localhost'] });
  expect(site.aliases).toEqual(['*.example.com', '*.xn--fsqu00a.xn--fiqs8s', 'localhost']);
  const { body: moved } = await upload(app, '/archives?id=moved', await download(app, `${site.path}/archive`));
  const origins = [
    'https://a.example.com',
    'https://example-com.translate.goog',
    'capacitor://localhost',
    'tauri://localhost',
  ];
  for (const { id } of [site, moved]) {
    for (const origin of origins) expect((await sendReport(app, { ...site, id }, {}, { origin })).status).toBe(200);
    expect((await app.api.get(`/sites/${id}/stats`)).views).toBe(origins.length);
  }
});

test.each([
  '*',
  '*.',
  '*.com',
  '*.co.uk',
  '*.com.cn',
  '*.github.io',
  '*.10.0.0.1',
  '*.[::1]',
  'a.*.com',
  '*a.com',
  '*.*.a.com',
])('the alias %s is refused', async (alias) => {
  const { status, body } = await app.api.send('POST', '/sites', { domain: 'example.com', aliases: [alias] });
  expect([status, body.error.message]).toEqual([400, expect.stringContaining('aliases.0: must')]);
});

test('a wildcard may be under a shared ending, but cannot be the domain', async () => {
  const aliases = ['*.blog.pages.dev', '*.example.co.uk', '*.localhost'];
  expect((await addSite(app, { aliases })).aliases).toEqual(aliases);
  expect((await app.api.send('POST', '/sites', { domain: '*.example.com' })).status).toBe(400);
});

test('a translated host belongs to the site exactly when its original does', () => {
  const label = fc.stringMatching(/^[a-z]{1,3}(-{1,2}[a-z]{1,3})?$/).filter((text) => !/^(www|xn--)/.test(text));
  const host = fc.array(label, { minLength: 2, maxLength: 4 }).map((labels) => labels.join('.'));
  fc.assert(
    fc.property(host, host, (domain, other) => {
      const encoded = domain.replaceAll('-', '--').replaceAll('.', '-');
      const translated = `${encoded.slice(2, 4) === '--' ? '1-' : ''}${encoded}.translate.goog`;
      expect(isHostOf({ domain, aliases: [] }, translated)).toBe(true);
      expect(isHostOf({ domain: other, aliases: [] }, translated)).toBe(other === domain);
    }),
  );
});

test('no browser of the code table is taken for a crawler', async () => {
  const site = await addSite(app);
  for (const [userAgent] of SOFTWARE_CASES.filter(([, , browser]) => browser !== 'Other')) {
    expect((await sendReport(app, site, {}, { 'user-agent': userAgent })).status, userAgent).toBe(200);
  }
});

test.each([
  ['https://a.example.com/post', '', 'Within the site'],
  ['example-com.translate.goog', '', 'Within the site'],
  ['android-app://com.reddit.frontpage', '', 'Reddit'],
  ['com.linkedin.android', '', 'LinkedIn'],
  ['', 'Yahoo!', 'Yahoo'],
  ['', 'Product Hunt', 'Product Hunt'],
  ['', '小红书', 'Xiaohongshu'],
  ['', 'linux.do', 'linux.do'],
  ['tieba.baidu.com', '', 'Other'],
])('an import’s source "%s", "%s" is %s', (referrer, label, name) => {
  expect(codeName('source', sourceCode(referrer, label, ['*.example.com']))).toBe(name);
});

test('a source is stored and shown by name, in its group', async () => {
  const site = await addSite(app);
  const [naver, juejin] = [codeOf('source', 'Naver')!, codeOf('source', 'Juejin')!];
  for (const source of [naver, naver, juejin]) await sendReport(app, site, { source });
  expect((await site.get('breakdown/source')).rows).toMatchObject([
    { name: 'Naver', views: 2 },
    { name: 'Juejin', views: 1 },
  ]);
  expect([naver, juejin].map(groupOfSource)).toEqual(['search', 'social']);
});
