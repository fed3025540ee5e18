import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { hashPage } from '@/lib/protocol/page';
import { requireSite } from '@/lib/sites/store/records';
import { readTitles } from '@/lib/sites/store/titles';
import { umamiCommand } from '@/lib/transfer/import/umami-command';
import { findPostgresql } from '@/scripts/services';
import { databaseEnv, DATABASES, openApp, type App } from '@/tests/support/app';
import { download, fixture, fixtureFiles, importingSite, upload, zipOf } from '@/tests/support/imports';

const now = '2025-03-20T12:00:00Z';
let app: App;
beforeAll(async () => void (app = await openApp({ now })));
afterAll(() => app.close());

async function imported(file: string | Uint8Array, query = '', on = app) {
  const site = await importingSite(on);
  const { summary } = await site.import(file, query);
  const read = (route: string) => site.read(route, 'from=2023-01-01&to=2025-03-20');
  const days = (await read('stats')).days.filter(({ views }) => views);
  return {
    site,
    summary,
    read,
    days: Object.fromEntries(days.map(({ date, views, visitors }) => [date, [views, visitors]])),
    pages: Object.fromEntries(summary.topPages.map(({ path, views }) => [path, views])),
    siteViews: (await site.counts()).sitePv,
  };
}

async function refusalOf(file: string | Uint8Array) {
  const { status, body } = await (await importingSite(app)).send(file);
  expect(status).toBe(422);
  return body.error;
}

describe('GoatCounter’s JSON export', () => {
  const files = fixtureFiles('goatcounter-json');

  it.each(['', 'goatcounter-export-blog-20250316T080000Z/'])('gives days without events, from "%s"', async (folder) => {
    const entries = Object.entries(files).map(([name, content]) => [folder + name, content]);
    const { summary, days, pages, read } = await imported(zipOf(Object.fromEntries(entries)));
    expect(days).toEqual({ '2025-03-13': [4, 4], '2025-03-14': [3, 3] });
    expect(pages).toEqual({ '/': 4, '/about': 3 });
    expect(summary).toMatchObject({ kind: 'goatcounter', skippedRows: [{ reason: 'event', rows: 1 }] });
    expect(summary.notes).toContain('visitsAsViews');
    expect((await read('breakdown/source')).rows).toMatchObject([
      { name: 'Google', views: 4 },
      { name: 'Direct', views: 3 },
    ]);
    expect((await read('breakdown/browser')).rows).toMatchObject([{ name: 'Firefox', views: 7 }]);
  });

  it.each([
    ['partOfExport', files['hit_stats.jsonl']],
    ['partOfExport', zipOf({ 'hit_stats.jsonl': files['hit_stats.jsonl'] })],
    ['unknownPage', zipOf({ ...files, 'paths.jsonl': '' })],
    ['newerGoatcounterJson', zipOf({ ...files, 'info.json': '{"export_version": "2.0"}' })],
    ['brokenJsonLine', zipOf({ ...files, 'hit_stats.jsonl': files['hit_stats.jsonl'].subarray(0, -9) })],
  ])('is refused for %s (%#)', async (cause, file) => {
    expect((await refusalOf(file)).details.cause).toBe(cause);
  });
});

describe('a self-hosted Umami', () => {
  it('is given the same command by the docs and by the refusal', async () => {
    expect(readFileSync('docs/importing.md', 'utf8')).toContain(umamiCommand());
    expect((await refusalOf('x,y\n/,12\n')).message).toContain(umamiCommand());
  });

  it('imports what that command writes on postgresql', async () => {
    const { DATABASE_URL = '' } = await databaseEnv('postgresql');
    const cwd = mkdtempSync(join(tmpdir(), 'footfall-umami-'));
    const psql = (command: string) =>
      execFileSync(join(findPostgresql() ?? '', 'psql'), ['-X', DATABASE_URL, '-c', command], {
        cwd,
        env: { PGTZ: 'America/St_Johns', PGCLIENTENCODING: 'UTF8' },
      });
    const exported = (command: string) => psql(command) && readFileSync(join(cwd, 'website_event.csv'));
    const id = (number: number) => `00000000-0000-4000-8000-00000000000${number}`;
    try {
      psql(`
        CREATE TABLE session (session_id uuid PRIMARY KEY, website_id uuid NOT NULL, browser varchar(20),
          os varchar(20), created_at timestamptz(6));
        CREATE TABLE website_event (event_id uuid DEFAULT gen_random_uuid(), website_id uuid NOT NULL,
          session_id uuid NOT NULL, created_at timestamptz(6), url_path varchar(500) NOT NULL, url_query varchar(500),
          referrer_domain varchar(500), page_title varchar(500), event_type int NOT NULL DEFAULT 1);
        INSERT INTO session VALUES ('${id(3)}', '${id(1)}', 'firefox', 'Linux', now());
        INSERT INTO website_event VALUES
          (DEFAULT, '${id(1)}', '${id(3)}', '2025-03-13 15:59:59.123Z', '/', NULL, 'google.com', E'A, "b"\\nc', 1),
          (DEFAULT, '${id(1)}', '${id(3)}', '2025-03-13 16:00:00Z', '/你好', 'p=7', NULL, NULL, 1),
          (DEFAULT, '${id(1)}', '${id(3)}', '2025-03-13 16:01:00Z', '/', NULL, NULL, NULL, 2)`);
      const { summary, days, pages } = await imported(exported(umamiCommand()));
      expect([summary.kind, pages]).toEqual(['umami', { '/': 1, '/你好?p=7': 1 }]);
      expect(days).toEqual({ '2025-03-13': [1, 1], '2025-03-14': [1, 1] });

      psql(`INSERT INTO website_event VALUES (DEFAULT, '${id(2)}', '${id(4)}', '2025-03-14 01:00Z', '/other')`);
      const { code, details } = await refusalOf(exported(umamiCommand()));
      expect(code).toBe('several_sites');
      expect((await imported(exported(details.command.replace('WEBSITE-ID', id(1))))).days).toEqual(days);
    } finally {
      rmSync(cwd, { recursive: true });
    }
  });
});

describe('Google Analytics', () => {
  const overview = fixture('google-overview.csv').toString();
  const universal = fixture('google-universal.csv').toString();
  const OVERVIEW_DAYS = { '2025-03-13': [120, 30], '2025-03-14': [45, 7], '2025-03-15': [50, 9] };

  it.each([
    ['Date de début : ', 'Date de fin : ', "Chemin de la page et classe de l'écran,Vues,Utilisateurs actifs"],
    ['开始日期：', '结束日期：', '网页路径和屏幕类,浏览次数,活跃用户'],
    ['開始日期：', '結束日期：', '網頁路徑和畫面類別,瀏覽次數,活躍使用者'],
    ['Startdatum: ', 'Enddatum: ', 'Seitenpfad und Bildschirmklasse,Aufrufe,Aktive Nutzer'],
    ['Fecha de inicio: ', 'Fecha de finalización: ', 'Ruta de página y clase de pantalla,Vistas,Usuarios activos'],
    ['Data de início: ', 'Data de término: ', 'Caminho da página e classe da tela,Visualizações,Usuários ativos'],
    ['Дата начала: ', 'Дата окончания: ', 'Путь к странице и класс экрана,Просмотры,Активные пользователи'],
    ['开始日期：', '结束日期：', '页面路径和屏幕类别,浏览量,活跃用户'],
    ['Startdatum: ', 'Slutdatum: ', 'Sökväg till sida och skärmklass,Visningar,Aktiva användare'],
    ['Дата початку: ', 'Дата завершення: ', 'Шлях до сторінки й клас екрана,Перегляди,Активні користувачі'],
    ['Tanggal mulai: ', 'Tanggal akhir: ', 'Jalur halaman dan kelas layar,Tampilan,Pengguna aktif'],
    ['開始日: ', '終了日: ', 'ページパスとスクリーン クラス,表示回数,アクティブ ユーザー'],
  ])('gives page totals under "%s"', async (start, end, header) => {
    const file = `# -----\n# ${start}20250101\n# ${end}20250131\n${header}\n/,1200,300\n/contact/,45,7\n`;
    const { site, summary, siteViews } = await imported(file);
    expect(summary).toMatchObject({
      kind: 'google-analytics',
      pages: 2,
      period: { from: '2025-01-01', to: '2025-01-31' },
    });
    expect(siteViews).toBe(1245);
    expect(await site.counts('/contact')).toMatchObject({ pagePv: 45, pageUv: 7 });
  });

  it.each(
    Object.entries({
      'as it is': overview,
      'in Chinese': overview
        .replaceAll('Nth day', '第 N 天')
        .replaceAll('Active users', '活跃用户')
        .replaceAll('Views', '浏览次数')
        .replaceAll('Start date: ', '开始日期：')
        .replaceAll('End date: ', '结束日期：'),
      'in German': overview
        .replaceAll('Nth day', 'N-ter Tag')
        .replaceAll('Active users', 'Aktive Nutzer')
        .replaceAll('Views', 'Aufrufe'),
      'saved by a spreadsheet': overview
        .replace(/^000/gm, '')
        .replaceAll(',', ';')
        .replace(/^(#.*|)$/gm, '$1;'),
    }),
  )('gives days from the tables of "Nth day", %s', async (_, file) => {
    const { summary, days, siteViews } = await imported(file);
    expect(days).toEqual(OVERVIEW_DAYS);
    expect([siteViews, summary.notes]).toEqual([215, []]);
    expect(summary.skippedRows).toEqual([{ reason: 'laterTable', rows: 8 }]);
  });

  it.each(
    Object.entries({
      'as it is': universal,
      'in Chinese': universal
        .replace('Page,', '网页,')
        .replaceAll(',Pageviews', ',网页浏览量')
        .replace('Day Index', '日索引')
        .replace(/3\/(\d+)\/23/g, '2023/3/$1'),
      'in German': universal
        .replace('Page,', 'Seite,')
        .replaceAll(',Pageviews', ',Seitenaufrufe')
        .replace('Day Index', 'Tagesindex')
        .replace(/3\/(\d+)\/23/g, '$1.03.23'),
      'with its columns swapped': universal
        .replace(/^(Day Index|3\/1\d\/23),(\w+)$/gm, '$2,$1')
        .replace(/,"1,245"\n$/, ''),
      'with its days far down': universal.replace('/about/', `${'/,0,0,0,0%\n'.repeat(5000)}/about/`),
    }),
  )('counts the views of Universal Analytics’ pages and days once, %s', async (_, file) => {
    const { site, days, pages, siteViews } = await imported(file);
    expect(days).toEqual({ '2023-03-13': [700, 0], '2023-03-14': [545, 0] });
    expect([siteViews, pages]).toEqual([1245, { '/': 1200, '/about': 45 }]);
    expect(await site.counts('/about')).toMatchObject({ pagePv: 45 });
  });

  it('takes no metric for the day, and no total for a page', async () => {
    const { pages } = await imported('# 20250301-20250307\nPage path,Views,Views per day\n,9,1,Gesamtsumme\n/a,7,0\n');
    expect(pages).toEqual({ '/a': 7 });
  });

  it('takes the order of day and month from the report’s period', async () => {
    const { days } = await imported('# 20230301-20230302\nDay Index,Pageviews\n3/1/23,7\n3/2/23,5\n');
    expect(days).toEqual({ '2023-03-01': [7, 0], '2023-03-02': [5, 0] });
  });

  it.each([
    ['otherGoogleReport', overview.replaceAll('Nth day', 'Nth week')],
    ['otherGoogleReport', overview.replaceAll('Nth day,Views', 'Nth day,Event count')],
    ['otherGoogleReport', '# 20250301-20250307\nDay of week,Views\n0,5\n1,6\n'],
    ['notDate', '# 20250301-20250331\nDay,Views\n01,5\n02,6\n'],
    ['afterPeriod', overview.replace('0002,50', '0003,50')],
    ['comparison', '# 20250301-20250307\nPage,Segment,Pageviews\n/,All Users,9\n/,Organic Traffic,4\n'],
  ])('is refused for %s (%#)', async (cause, file) => {
    expect((await refusalOf(file)).details.cause).toBe(cause);
  });
});

describe('a blog counter', () => {
  const records = [
    { url: '/posts/hello/', title: 'Hello, 世界', time: 1200, createdAt: { __type: 'Date', iso: now } },
    { url: '/about/', title: 'About me', time: 45 },
  ];
  const lines = records.map((record) => `${JSON.stringify(record)}\n`).join('');
  const comments = [{ url: '/posts/hello/', comment: 'Nice', time: 7, id: 1 }];
  const titlesOf = async (on: App, id: string) =>
    [
      ...(
        await readTitles(on.db, (await requireSite(on.db, id)).key, ['/posts/hello', '/about'].map(hashPage))
      ).values(),
    ].sort();

  it.each(
    Object.entries({
      CSV: fixture('blog-counter.csv'),
      'LeanCloud’s lines': `#filetype:JSON-streaming {"type":"Class","class":"Counter"}\n${lines}`,
      'LeanCloud’s results': JSON.stringify({ results: records }),
      'waline.json': JSON.stringify(
        { type: 'waline', tables: ['Comment'], data: { Comment: comments, Counter: records } },
        null,
        '\t',
      ),
      'twikoo-counter.json': JSON.stringify(records, null, 2),
      'MongoDB’s lines': lines.replace('1200', '{"$numberInt":"1200"}'),
      'a zip': zipOf({ 'Comment.0.jsonl': '{"nick":"a","url":"/"}\n', 'Counter.0.jsonl': lines }),
      'a zip with CSV too': zipOf({ 'a.json': lines, 'b.csv': fixture('blog-counter.csv') }),
    }),
  )('gives totals and titles from %s', async (_, file) => {
    const { site, summary, siteViews } = await imported(file);
    expect([summary.kind, siteViews]).toEqual(['blog-counter', 1245]);
    expect(summary.topPages).toEqual([
      { path: '/posts/hello', views: 1200, title: 'Hello, 世界' },
      { path: '/about', views: 45, title: 'About me' },
    ]);
    expect(await titlesOf(app, site.id)).toEqual(['About me', 'Hello, 世界']);
  });

  it.each(DATABASES)('has its titles replaced by a later file, and kept in archives, on %s', async (database) => {
    const own = await openApp({ database });
    const { site } = await imported(lines, '', own);
    await site.import('[{"url":"/about","time":50,"title":" New\\u0000\\n name "}]');
    await site.import('url,title,time\n/about,Only previewed,60\n', 'preview=true');
    await upload(own, '/archives?id=copy', await download(own, `${site.base}/archive`));
    for (const id of [site.id, 'copy']) expect(await titlesOf(own, id)).toEqual(['Hello, 世界', 'New name']);
    await own.close();
  });

  it('adds the spellings of a page, but not two rows that were raised together', async () => {
    const { summary, pages } = await imported(
      'id,time,reaction0,url\n1,9,,/a/\n2,10,,/a/\n3,2,,/a/index.html\n4,NULL,1,/b\n',
    );
    expect([pages, summary.notes]).toEqual([{ '/a': 12 }, ['repeatedPages']]);
  });

  it('takes no page for the site’s own counts', async () => {
    const { pages, siteViews } = await imported('objectId,target,time\na,site-pv,900\nb,site-uv,80\nc,/a/,5\n');
    expect([pages, siteViews]).toEqual([{ '/a': 5 }, 5]);
  });

  it.each([
    ['timeForCount', 'id,url,time\n1,/a,1741852800\n'],
    ['noViewsColumn', 'url,time,referrer\n/a,12,bing.com\n'],
    ['noRows', JSON.stringify({ type: 'waline', data: { Comment: comments, Counter: [] } })],
    ['tar', gzipSync(`${'Counter.0.jsonl'.padEnd(257, '\0')}ustar\x0000`.padEnd(512, '\0') + lines)],
  ])('is refused for %s', async (cause, file) => {
    expect((await refusalOf(file)).details.cause).toBe(cause);
  });

  it('is never a crash, whatever JSON it is', async () => {
    const site = await importingSite(app);
    const record = fc.dictionary(fc.constantFrom('url', 'time', 'title', 'date', 'views', '__proto__'), fc.jsonValue());
    const property = fc.asyncProperty(fc.array(fc.oneof(record, fc.jsonValue())), async (extra) => {
      expect([201, 422]).toContain((await site.send(JSON.stringify([...records, ...extra]), 'preview=true')).status);
    });
    await fc.assert(property, { numRuns: 30 });
  });
});

describe('Matomo', () => {
  const report = fixture('matomo.csv').toString();
  const exported = (header: string) =>
    Buffer.from(
      `\uFEFF${header}\n/pricing,7,16,https://example.com/pricing\n/index,10,12,https://example.com/\n/blog/ - Others,1,2,`,
      'utf16le',
    );

  it.each(
    Object.entries({
      'its API’s CSV': report,
      'its API’s JSON': '[{"label":"/index","nb_visits":10,"nb_hits":12},{"label":"/pricing","nb_hits":"16"}]',
      'an export': exported('Label,Unique Pageviews,Pageviews,Metadata: url'),
      'an export in Chinese': exported('标签,唯一页面浏览量,浏览次数,Metadata: url'),
      'an export in German': exported('Bezeichnung,Eindeutige Seitenansichten,Seitenansichten,Metadaten: url'),
      'a report by mail': `Country\nlabel,nb_visits\nFrance,3\n\nPage URLs\n${report}\nPage titles\nlabel,nb_visits,nb_hits\nA/B tests,9,28\n`,
      'a report with its folders’ sums': 'label,nb_hits,metadata_is_aggregate\n/,12,0\n/pricing,16,1\n/pricing/,16,0\n',
    }),
  )('gives page totals from %s', async (_, file) => {
    const { summary, pages, siteViews } = await imported(file);
    expect([summary.kind, pages, siteViews]).toEqual(['matomo', { '/': 12, '/pricing': 16 }, 28]);
  });

  it('gives pages by day', async () => {
    const { days } = await imported(
      'date,label,nb_visits,nb_uniq_visitors,nb_hits\n2025-03-13,/a,5,4,9\n2025-03-13,/b,1,1,2\n',
    );
    expect(days).toEqual({ '2025-03-13': [11, 4] });
  });

  it.each([
    ['pages', (views: number) => [{ label: '/index', nb_visits: 3, nb_uniq_visitors: 2, nb_hits: views }]],
    ['the whole site', (views: number) => ({ nb_uniq_visitors: 2, nb_pageviews: views })],
  ])('gives every day of its JSON for %s', async (_, ofDay) => {
    const file = JSON.stringify({ '2025-03-12': [], '2025-03-13': ofDay(4), '2025-03-14': ofDay(7) });
    const { days, siteViews } = await imported(file);
    expect([days, siteViews]).toEqual([{ '2025-03-13': [4, 2], '2025-03-14': [7, 2] }, 11]);
  });

  it('takes no month of its JSON for the whole file', async () => {
    const pages = [{ label: '/a', nb_hits: 4 }];
    expect((await refusalOf(JSON.stringify({ '2025-01': pages, '2025-02': pages }))).details.cause).toBe('notDate');
  });

  it('counts the rows that it leaves out of its JSON for several sites', async () => {
    const { summary } = await imported('{"1":[{"label":"/a","nb_hits":4}],"2":[{"label":"/b","nb_hits":5}]}');
    expect(summary).toMatchObject({ undatedViews: 4, skippedRows: [{ reason: 'laterTable', rows: 1 }] });
  });

  it('takes no folder for a page', async () => {
    expect((await refusalOf(`${report}blog,30,80,0%,00:00:00,0%\n`)).message).toContain('Flatten report');
  });
});
