import { XMLValidator } from 'fast-xml-parser';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { hashPage } from '@/lib/protocol/page';
import { encodeTiming, STILL_LOADING } from '@/lib/protocol/timing';
import { DATABASES, openApp, type App } from '@/tests/support/app';
import { addSite, type TestSite } from '@/tests/support/site-traffic';

describe.each(DATABASES)('public counts and badges on %s', (database) => {
  let app: App;
  let site: TestSite;
  const get = (route: string, id = site.id) => app.fetch(`/s/${id}/${route}`);
  const json = async (route: string) => (await get(route)).json();
  const title = async (route: string, id?: string) =>
    /<title>(.*)<\/title>/.exec(await (await get(route, id)).text())?.[1];

  beforeAll(async () => {
    app = await openApp({ database });
    site = await addSite(app, { publicCounts: true });
    await site.count(
      '2025-03-01T10:00Z',
      { page: '/你好', timeToFirstByte: encodeTiming(127), loadTime: encodeTiming(2_047) },
      1_200,
    );
    await site.count('2025-03-10T10:00Z', { page: '/你好', status: 2, detail: 9 }, 3);
    await site.count('2025-03-10T10:00Z', { page: '/你好', status: 4 }, 2);
    await site.count('2025-03-10T10:00Z', { page: '/a%20b' });
  });
  afterAll(() => app.close());

  const COUNTS = {
    sitePv: 1_206,
    siteUv: 1_201,
    pagePv: 1_205,
    pageUv: 1_203,
    sitePvToday: 6,
    siteUvToday: 4,
    pagePvToday: 5,
    pageUvToday: 3,
  };

  test.each(['/你好', '/%E4%BD%A0%E5%A5%BD/', 'https://example.com/你好/index.html?from=x#top'])(
    'the counts of %s, readable from any origin',
    async (path) => {
      const response = await get(`counts?${new URLSearchParams({ path })}`);
      expect(response.headers.get('access-control-allow-origin')).toBe('*');
      expect(await response.json()).toEqual(COUNTS);
    },
  );

  test('an address is normalised once', async () => {
    expect((await json(`counts?path=${encodeURIComponent('/a%2520b')}`)).pagePv).toBe(1);
    expect((await json(`counts?path=${encodeURIComponent('/a%20b')}`)).pagePv).toBe(0);
  });

  test('a list is answered in the order asked, up to 100 pages', async () => {
    const { rows } = await json(`counts?hashes=${['/never', '/你好', '/never'].map(hashPage)}`);
    expect(rows).toMatchObject([{ pagePv: 0 }, { hash: 'c9a70b60', ...COUNTS }, { pagePv: 0 }]);
    expect((await json(`counts?hashes=${Array(100).fill(2 ** 32 - 1)}`)).rows).toHaveLength(100);
    for (const list of [Array(101).fill(1), '', '1,,2', '-1', 2 ** 32, 'c9a70b60']) {
      expect((await get(`counts?hashes=${list}`)).status).toBe(400);
    }
  });

  test('nothing is given of a site that does not show its counts', async () => {
    const { id } = await addSite(app);
    for (const route of ['counts', 'counts?hashes=1', 'badge/sitePv.svg', 'badge/loadP75.svg']) {
      expect([(await get(route, id)).status, (await get(route, 'unknown')).status]).toEqual([403, 404]);
    }
  });

  test.each(Object.entries(COUNTS))('the %s badge', async (name, count) => {
    expect(await title(`badge/${name}.svg?path=/你好`)).toMatch(new RegExp(`: ${count}$`));
  });

  test('timing badges', async () => {
    expect(await title('badge/ttfbP75.svg')).toBe('first byte P75: 127 ms');
    expect(await title('badge/loadP75.svg')).toBe('load time P75: 2.0 s');
    const slow = await addSite(app, { publicCounts: true });
    await slow.count('2025-03-10T10:00Z', { loadTime: STILL_LOADING });
    expect(await title('badge/loadP75.svg', slow.id)).toBe('load time P75: slow');
    expect(await title('badge/ttfbP75.svg', slow.id)).toBe('first byte P75: no data');
  });

  test.each(['flat', 'flat-square', 'plastic', 'for-the-badge', 'social'])(
    'a %s badge is cacheable and keeps a label as text',
    async (style) => {
      const response = await get(
        `badge/sitePv.svg?${new URLSearchParams({ style, label: '<b>"访问" & co', color: 'ff69b4', compact: 'true' })}`,
      );
      expect(response.headers.get('content-type')).toContain('image/svg+xml');
      expect(response.headers.get('cache-control')).toBe('public, max-age=300');
      const svg = await response.text();
      expect(XMLValidator.validate(svg)).toBe(true);
      expect(svg).toContain('1.2K');
      expect(svg).not.toMatch(/<b>/i);
    },
  );

  test.each([
    ['badge/users.svg', 404],
    ['badge/sitePv.svg?style=round', 400],
    ['badge/sitePv.svg?color=%22%3E', 400],
    ['badge/sitePv.svg?label=%00', 400],
    ['badge/sitePv.svg?label=&color=nosuchcolour', 200],
  ])('%s answers %i', async (route, status) => {
    expect((await get(route)).status).toBe(status);
  });
});
