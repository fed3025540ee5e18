import iconv from 'iconv-lite';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { ENCODINGS } from '@/lib/common/encodings';
import english from '@/messages/en/transfer.json';
import chinese from '@/messages/zh-CN/transfer.json';
import { ADMIN_TOKEN } from '@/tests/support/api-client';
import { openApp, type App } from '@/tests/support/app';
import { fixture, importingSite, upload, zipOf } from '@/tests/support/imports';

let app: App;
beforeAll(async () => void (app = await openApp()));
afterAll(() => app.close());

const summaryOf = async (file: string | Uint8Array, query = '') =>
  (await (await importingSite(app)).import(file, `preview=true&${query}`)).summary;
const refusalOf = async (file: string | Uint8Array, query = '') =>
  (await (await importingSite(app)).send(file, query)).body.error;

describe('columns chosen by hand', () => {
  const ODD = 'Stats of my blog,,,\n\nWhen,Where,Reads,People\n2025-03-01,/a,12,5\n2025-03-02,/b,7,3\n';
  const DAYS = { '2025-03-01': [12, 5], '2025-03-02': [7, 3] };
  const BY_NUMBER = 'dateColumn=1&pathColumn=2&viewsColumn=3&visitorsColumn=4';

  it('are offered where a table is not understood', async () => {
    expect(await refusalOf(ODD)).toMatchObject({
      code: 'unknown_format',
      details: { line: 3, encoding: 'utf-8', table: { headings: ['When', 'Where', 'Reads', 'People'], used: {} } },
    });
  });

  it.each(['created_at,url_path,count\n2025-03-01,/a,30\n', 'url,title,time,hits\n/a,A,35,900\n'])(
    'are offered where a counter’s headings stand beside another count (%#)',
    async (file) => {
      expect((await refusalOf(file)).details).toMatchObject({ cause: 'noViewsColumn', table: {} });
    },
  );

  it.each([
    ['headings', ODD, 'dateColumn=when&pathColumn=Where&viewsColumn=READS&visitorsColumn=People'],
    ['numbers', ODD, BY_NUMBER],
    ['numbers, with semicolons', ODD.replaceAll(',', ';'), BY_NUMBER],
    ['numbers, with full-width digits', ODD.replace('12,5', '１２,５'), BY_NUMBER],
    ['numbers, without a header', ODD.slice(ODD.indexOf('2025')), BY_NUMBER],
    ['one heading beside known ones', ODD.replace('When,Where,Reads,People', 'date,url,Reads,uv'), 'viewsColumn=Reads'],
    [
      'a heading in place of a known one',
      ODD.replace('When,Where,Reads,People', 'date,url,uv,pv'),
      'viewsColumn=uv&visitorsColumn=pv',
    ],
    ['a year as a heading', ODD.replace('Reads', '2025'), BY_NUMBER.replace('=3', '=2025')],
    [
      'fields of JSON',
      '[{"d":"2025-03-01","n":12,"u":5},{"d":"2025-03-02","n":7,"u":3}]',
      'dateColumn=d&viewsColumn=n&visitorsColumn=3',
    ],
    ['numbers, in a zip', zipOf({ 'a.csv': ODD, 'readme.txt': 'Hello' }), BY_NUMBER],
    [
      'numbers, in a report of Google’s in any language',
      '# Alkaa: 20250301\n# Päättyy: 20250302\nPäivä,Katselut,Käyttäjät\n0000,12,5\n0001,7,3\n\nMaa,Käyttäjät\nSuomi,8\n',
      'dateColumn=1&viewsColumn=2&visitorsColumn=3',
    ],
  ])('are read by %s', async (_, file, query) => {
    const site = await importingSite(app);
    await site.import(file, query);
    expect(await site.days()).toEqual(DAYS);
  });

  it('are read from JSON that has its counts under their paths', async () => {
    const pages = [
      { path: '/a', views: 12 },
      { path: '/b', views: 3 },
    ];
    expect((await summaryOf('{"/a":12,"/b":3}', 'viewsColumn=value')).topPages).toEqual(pages);
    expect((await summaryOf('{"/a":{"views":12},"/b":{"views":3}}')).topPages).toEqual(pages);
  });

  it('can leave out a column that is known, and add titles', async () => {
    const file = 'date,url,name,views\n2019-05-01,/a,First post,12\n';
    expect((await summaryOf(file)).table.used).toEqual({ date: 1, path: 2, views: 4 });
    expect(await summaryOf(file, 'dateColumn=&titleColumn=name')).toMatchObject({
      kind: 'page-totals',
      days: 0,
      topPages: [{ path: '/a', views: 12, title: 'First post' }],
      table: { used: { path: 2, views: 4, title: 3 } },
    });
  });

  describe('for a log with a row for each view', () => {
    const LOG = 'When,Where,Who\n2025-03-01 09:00,/a,x\n2025-03-01 23:30,/b,x\n2025-03-01,/a/,y\n2025-03-02,,x\n';

    it.each(['pathColumn=2', ''])('count rows as views and ids as visitors, with "%s"', async (path) => {
      const site = await importingSite(app);
      await site.import(LOG, `viewsColumn=each-row&dateColumn=When&visitorsColumn=Who&${path}`);
      expect(await site.days()).toEqual({ '2025-03-01': [3, 2], '2025-03-02': [1, 1] });
      expect(await site.counts('/a')).toMatchObject({ sitePv: 4, pagePv: path ? 2 : 0 });
    });

    it('are offered, and read by number, though no cell is a count', async () => {
      expect((await refusalOf(LOG)).details.table.headings).toEqual(['When', 'Where', 'Who']);
      expect(await summaryOf(LOG.slice(LOG.indexOf('2025')), 'viewsColumn=each-row&dateColumn=1')).toMatchObject({
        views: 4,
      });
    });

    it('give page totals without a date', async () => {
      expect(await summaryOf(LOG, 'viewsColumn=each-row&pathColumn=Where')).toMatchObject({
        undatedViews: 3,
        skippedRows: [{ reason: 'noPage', rows: 1 }],
      });
    });
  });

  it('keep a counter’s own rules', async () => {
    expect(await summaryOf(fixture('matomo.csv'), 'visitorsColumn=nb_visits')).toMatchObject({
      kind: 'matomo',
      undatedViews: 28,
    });
    const { undatedViews, topPages } = await summaryOf(fixture('blog-counter.csv'), 'titleColumn=');
    expect([undatedViews, topPages[0]]).toEqual([1245, { path: '/posts/hello', views: 1200 }]);
  });

  it.each([
    ['noSuchColumn', ODD, 'dateColumn=When&viewsColumn=Hits'],
    ['noSuchColumn', ODD, 'dateColumn=1&viewsColumn=5'],
    ['chosenTwice', ODD, 'dateColumn=1&viewsColumn=When'],
    ['noViewsColumn', ODD, 'dateColumn=1'],
    ['noDateColumn', ODD, 'viewsColumn=3'],
    ['noDateColumn', ODD, 'viewsColumn=each-row'],
    ['notCount', ODD, 'dateColumn=1&viewsColumn=2'],
    ['notCount', ODD.replace('12,5', '#REF!,-'), BY_NUMBER],
    ['repeatedColumn', ODD.replace('People', 'Reads'), 'dateColumn=1&viewsColumn=Reads'],
    ['severalTables', zipOf({ 'a.csv': ODD, 'b.csv': 'x,n\n/a,1\n' }), BY_NUMBER],
    ['notDate', '# 20250101-20250301\nNth week,Views\n0000,12\n0001,7\n', 'dateColumn=1'],
  ])('are refused for %s (%#)', async (cause, file, query) => {
    expect((await refusalOf(file, query)).details.cause).toBe(cause);
  });
});

describe('the encoding', () => {
  const fileOf = (path: string, encoding: string) => iconv.encode(`path,views\n${path},5\n`, encoding);

  it.each([
    ['/informação', 'windows-1252'],
    ['/café', 'windows-1252'],
    ['/olá', 'windows-1252'],
    ['/привет', 'windows-1251'],
    ['/мир', 'windows-1251'],
    ['/你好', 'gb18030'],
    ['/你好', 'utf-16'],
    ['/你好', 'utf-8'],
  ])('of %s is found to be %s', async (path, encoding) => {
    expect(await summaryOf(fileOf(path, encoding))).toMatchObject({ encoding, topPages: [{ path }] });
  });

  it.each([
    ['/關於', 'big5'],
    ['/お知らせ', 'shift_jis'],
    ['/łódź', 'windows-1250'],
    ['/я', 'windows-1251'],
  ])('of %s can be named as %s', async (path, encoding) => {
    const file = zipOf({ 'a.csv': fileOf(path, encoding) });
    expect(await summaryOf(file, `encoding=${encoding}`)).toMatchObject({ encoding, topPages: [{ path }] });
  });

  it('is doubted where it leaves bytes unexplained', async () => {
    expect((await summaryOf(fileOf('/café', 'windows-1252'), 'encoding=utf-8')).notes).toEqual(['brokenText']);
  });

  it('is one that the decoder has', () => {
    expect(ENCODINGS.filter((encoding) => !iconv.encodingExists(encoding))).toEqual([]);
  });
});

it.each([
  ['2024-01-01 2024-02-01 2024-03-01', true],
  ['2024-01-01 2024-02-01', true],
  ['2024-01-31 2024-02-29 2024-03-31', true],
  ['2024-01-15 2024-02-15 2024-03-15', true],
  ['2024-01-20 2024-02-01 2024-03-01', true],
  ['2024-01-01 2024-04-01 2024-07-01', true],
  ['2024-01-01 2024-01-08 2024-01-15', true],
  ['2024-01-01', false],
  ['2024-01-31 2024-02-01 2024-02-02', false],
  ['2024-01-03 2024-01-04 2024-01-11', false],
])('the dates %s look like months or weeks: %s', async (dates, isPeriodic) => {
  const { notes } = await summaryOf(`date,views\n${dates.replaceAll(' ', ',900\n')},900\n`);
  expect(notes).toEqual(isPeriodic ? ['looksPeriodic'] : []);
});

it('a preview that was applied is neither applied again nor discarded', async () => {
  const site = await importingSite(app);
  const path = `${site.base}/imports/${(await site.import('path,views\n/a,5\n', 'preview=true')).id}`;
  await app.api.post(`${path}/apply`, {});
  const headers = { authorization: `Bearer ${ADMIN_TOKEN}` };
  const replies = [
    (await upload(app, `${path}/apply`, '')).body,
    await (await app.fetch(`/api/v1${path}?keepApplied=true`, { method: 'DELETE', headers })).json(),
  ];
  for (const { error } of replies) {
    expect(error).toMatchObject({ code: 'conflict', details: { cause: 'alreadyImported' } });
    expect(error.message).toContain('already imported');
  }
  expect((await site.counts()).sitePv).toBe(5);
});

it('every refusal has Chinese words, and one cause has one kind of place', () => {
  for (const group of ['refusals', 'fileRefusals', 'rowRefusals'] as const) {
    expect(Object.keys(chinese[group]).sort()).toEqual(Object.keys(english[group]).sort());
    for (const words of Object.values(chinese[group])) expect(words).toMatch(/\p{Script=Han}/u);
  }
  expect(Object.keys(english.fileRefusals).filter((cause) => cause in english.rowRefusals)).toEqual([]);
});
