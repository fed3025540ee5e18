import { brotliDecompressSync, gunzipSync, gzipSync } from 'node:zlib';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { AUTO_EVENTS, LABELS } from '@/lib/sites/model/site';
import { openApp, type App } from '@/tests/support/app';

let app: App;
beforeAll(async () => void (app = await openApp()));
afterAll(() => app.close());

async function scriptFor(settings: object) {
  const { id } = await app.api.post('/sites', { domain: 'blog.example.com', ...settings });
  return (await app.fetch(`/s/${id}/t.js`)).text();
}

describe('the script route', () => {
  it('serves one script under both names, in the best encoding offered', async () => {
    const { id } = await app.api.post('/sites', { domain: 'example.com' });
    const plain = await (await app.fetch(`/s/${id}/t.js`)).text();
    for (const [offer, encoding, decode] of [
      ['gzip, deflate, br', 'br', brotliDecompressSync],
      ['br;q=0, gzip;q=0.5', 'gzip', gunzipSync],
      ['deflate', null, Buffer.from],
    ] as const) {
      const reply = await app.fetch(`/s/${id}/busuanzi.pure.mini.js`, { headers: { 'accept-encoding': offer } });
      expect(reply.headers.get('content-encoding')).toBe(encoding);
      expect(reply.headers.get('content-type')).toBe('text/javascript; charset=utf-8');
      expect(decode(await reply.arrayBuffer()).toString()).toBe(plain);
    }
  });

  it('answers 304 until the settings change, and 404 for an unknown site', async () => {
    const { id } = await app.api.post('/sites', { domain: 'example.com' });
    const headers = { 'if-none-match': (await app.fetch(`/s/${id}/t.js`)).headers.get('etag')! };
    const status = async () => (await app.fetch(`/s/${id}/t.js`, { headers })).status;
    expect(await status()).toBe(304);
    await app.api.patch(`/sites/${id}`, { publicCounts: true });
    await expect.poll(status, { timeout: 15_000 }).toBe(200);
    expect((await app.fetch('/s/nothing/t.js')).status).toBe(404);
  });

  it('ships each feature only to sites that have it on', async () => {
    const features: [object, string][] = [
      [{ publicCounts: true }, 'busuanzi'],
      [{ learnPaths: true }, 'wantName'],
      [{ honourDoNotTrack: true }, 'doNotTrack'],
      [{ measureReading: true }, '"reading"'],
      [{ labels: ['referrer'] }, '"referrer"'],
      [{ labels: ['campaign'] }, '"campaign"'],
      [{ labels: ['country'] }, '"country"'],
      [{ labels: ['event'], autoEvents: ['outbound'] }, 'outbound:'],
      [{ labels: ['event'], autoEvents: ['download'] }, 'download:'],
      [{ labels: ['event'], autoEvents: ['notFound'] }, 'footfall-404'],
    ];
    for (const [settings, own] of [[{ autoEvents: AUTO_EVENTS }, ''], ...features] as const) {
      const script = await scriptFor(settings);
      expect(
        features
          .map(([, mark]) => mark)
          .filter((mark) => script.includes(mark))
          .join(),
      ).toBe(own);
    }
  });

  it('keeps settings as text, whatever they hold', async () => {
    const script = await scriptFor({
      keepParams: ['文章', '$$timeZone', `"'$'`],
      labels: LABELS,
      autoEvents: AUTO_EVENTS,
    });
    expect(script).toContain(String.raw`["\"'$'","$$timeZone","\u6587\u7ae0"]`);
    expect(() => new Function(script)).not.toThrow();
  });

  it('can stand inside a page of any encoding', async () => {
    const script = await scriptFor({ keepParams: ['</script>', '<!--'], publicCounts: true, labels: LABELS });
    expect(script).not.toMatch(/<\/script|<!--|[^\n -~]/);
  });

  it('names Footfall by FOOTFALL_URL, or else as each request does', async () => {
    async function addressIn(instance: App, id: string, headers = {}) {
      const script = await (await instance.fetch(`/s/${id}/t.js`, { headers })).text();
      return script.match(new RegExp(`"(http[^"]*)/s/${id}/"`))?.[1];
    }
    const { id } = await app.api.post('/sites', { domain: 'example.com' });
    expect(await addressIn(app, id)).toBe('http://footfall.test');
    expect(await addressIn(app, id, { 'x-forwarded-proto': 'https' })).toBe('https://footfall.test');

    const published = await openApp({ env: { FOOTFALL_URL: 'https://example.com/stats' } });
    const site = await published.api.post('/sites', { domain: 'example.com' });
    expect(await addressIn(published, site.id)).toBe('https://example.com/stats');
    await published.close();
  });
});

describe('the script’s size', () => {
  const counters = { publicCounts: true };
  /** `www.` needs no alias, and the length of a name makes no difference. */
  const manyHosts = {
    domain: 'engineering-blog.of-a-long-name.example.co.uk',
    aliases: ['example.org', 'blog.example.cn', 'someone.github.io', 'engineering-blog.pages.dev', 'localhost'],
  };

  async function gzippedBytes(settings: object) {
    return gzipSync(await scriptFor(settings), { level: 9 }).length;
  }

  // A limit covers the settings in its row, with every other setting at its default.
  it.each([
    ['by default', 4_500, {}],
    ['with five aliases', 4_500, manyHosts],
    ['with counters', 5_500, counters],
    ['with counters and five aliases', 5_500, { ...counters, ...manyHosts }],
  ])('%s is at most %i bytes gzipped', async (name, limit, settings) => {
    const size = await gzippedBytes(settings);
    console.info(`Gzipped bytes ${name}: ${size}`);
    expect(size).toBeLessThanOrEqual(limit);
  });

  it('is printed for each optional measure, which has no limit', async () => {
    const measures = {
      'page names': { learnPaths: true },
      'Do Not Track': { honourDoNotTrack: true },
      reading: { measureReading: true },
      vitals: { measureVitals: true },
      arrivals: { arrivalDays: 7 },
      'page goals': { goalPages: [{ name: 'signup', path: '/thanks' }] },
      'most-read list': { publicTopPages: true },
      'the Blog preset': { preset: 'blog', fetchTitles: false },
      'the Product site preset': { preset: 'product' },
      ...Object.fromEntries(LABELS.map((label) => [label, { labels: [label] }])),
      ...Object.fromEntries(
        AUTO_EVENTS.map((name) => [`event and ${name}`, { labels: ['event'], autoEvents: [name] }]),
      ),
      'counters, names and all labels': {
        ...counters,
        learnPaths: true,
        honourDoNotTrack: true,
        labels: LABELS,
        autoEvents: AUTO_EVENTS,
      },
    };
    const sizes: Record<string, number> = {};
    for (const [name, settings] of Object.entries(measures)) sizes[name] = await gzippedBytes(settings);
    console.info('Gzipped bytes with one optional measure on:', sizes);
    expect(Math.min(...Object.values(sizes))).toBeGreaterThan(await gzippedBytes({}));
  });
});
