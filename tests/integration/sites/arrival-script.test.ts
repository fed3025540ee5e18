/** What the served script sends of arrivals, amounts, goals and broken pages. */
import fc from 'fast-check';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { MS_PER_DAY } from '@/lib/protocol/day';
import { hashPage } from '@/lib/protocol/page';
import { LABELS } from '@/lib/sites/model/site';
import { openApp, type App } from '@/tests/support/app';
import { releaseFiles } from '@/tests/support/releases/kept';
import { scriptFor, SimulatedBrowser, type Website } from '@/tests/support/simulated-browser';

/** 20:00 in Shanghai, the site's zone. */
const START = Date.parse('2025-03-10T12:00:00Z');
const GOOGLE = { referrer: 'https://www.google.com/' };
const BING = { referrer: 'https://www.bing.com/' };
const INSIDE = { referrer: 'https://shop.example/' };

let app: App;
let time: number;
beforeAll(async () => void (app = await openApp({ env: { FOOTFALL_RATE_LIMIT: '0' } })));
afterAll(() => app.close());

function setTime(to: number) {
  app.setTime((time = to));
}

async function addSite(settings: object = {}) {
  setTime(START);
  const { id, domain } = await app.api.post('/sites', {
    domain: 'shop.example',
    labels: ['event'],
    arrivalDays: 7,
    ...settings,
  });
  const site: Website = { app, id, domain, now: () => time, script: await scriptFor(app, id) };
  async function change(changes: object) {
    await app.api.patch(`/sites/${id}`, changes);
    // The server keeps a site's settings for a second.
    setTime(time + 2_000);
    await expect.poll(() => scriptFor(app, id)).not.toBe(site.script);
    site.script = await scriptFor(app, id);
  }
  return { site, change, browser: new SimulatedBrowser(site), key: `footfall:${id}:arrival` };
}

function labelsOf(browser: SimulatedBrowser, kind = '') {
  return browser.sent.filter(({ route, body }) => route === 'label' && body.startsWith(kind)).map(({ body }) => body);
}

/** The named lines of the last event. */
function told(browser: SimulatedBrowser) {
  const lines = labelsOf(browser, 'event').at(-1)!.split('\n').slice(3);
  return Object.fromEntries(lines.map((line) => line.split(/=(.*)/s, 2)));
}

async function signUpInside(browser: SimulatedBrowser) {
  await (await browser.open('/join', INSIDE)).event('signup');
  return told(browser);
}

describe('an arrival', () => {
  test('is told once as it happens, and again with each event, without its day', async () => {
    const { browser } = await addSite();
    const tab = await browser.open('/a?utm_campaign=spring&user=private', GOOGLE);
    await tab.route('/pricing');
    await tab.restore();
    await browser.open('/a?utm_campaign=spring', { ...GOOGLE, type: 'reload' });
    await tab.event('signup');
    const facts = `source=3\nreferrer=google.com\ncampaign=spring\nlanding=${hashPage('/a')}`;
    expect(labelsOf(browser)).toEqual([`arrival\n${facts}`, `event\nsignup\n1\n${facts}`]);
    expect(browser.warnings).toEqual([]);
  });

  test('that is direct needs no message of its own', async () => {
    const { browser } = await addSite();
    await (await browser.open('/a')).event('signup');
    expect(labelsOf(browser, 'arrival')).toEqual([]);
    expect(told(browser)).toMatchObject({ source: '2', referrer: '', campaign: '' });
  });

  test.each([
    ['?utm_campaign=spring&utm_source=letter&ref=list', 'spring'],
    ['?utm_campaign=+&utm_source=letter&ref=list', 'letter'],
    ['?ref=list', 'list'],
    ['?ref=a%0Asource%3D9%E2%80%A8b', 'a source=9 b'],
    [`?ref=${'长'.repeat(300)}`, '长'.repeat(100)],
  ])('by address %# has the same campaign in the label and with an event', async (query, campaign) => {
    const { browser } = await addSite({ labels: LABELS });
    await browser.open(`/${query}`);
    expect(await signUpInside(browser)).toMatchObject({ campaign });
    expect(labelsOf(browser, 'campaign').map((body) => body.split('\n')[1])).toEqual([campaign]);
  });

  test('is not a link within the site, whatever it is tagged with', async () => {
    const { browser } = await addSite({ labels: LABELS });
    await browser.open('/a', GOOGLE);
    await browser.open('/b?ref=menu', INSIDE);
    expect(await signUpInside(browser)).toMatchObject({ referrer: 'google.com', campaign: '' });
    expect(labelsOf(browser, 'campaign')).toEqual([]);
  });

  test.each([
    'https://checkout.stripe.com/',
    'https://www.paypal.com/',
    'https://excashier.alipay.com/',
    'https://accounts.google.com/',
  ])('is not replaced by a return from %s', async (referrer) => {
    const { browser } = await addSite();
    await browser.open('/a?ref=ad', BING);
    await (await browser.open('/thanks?ref=order-1', { referrer })).event('purchase');
    expect(told(browser)).toMatchObject({ referrer: 'bing.com', campaign: 'ad' });
    await browser.open('/b', { referrer: 'https://notpaypal.com/' });
    expect(await signUpInside(browser)).toMatchObject({ referrer: 'notpaypal.com' });
  });

  test('runs out at the site’s midnight, also in a tab that stays open', async () => {
    const { browser, key } = await addSite({ arrivalDays: 1 });
    const tab = await browser.open('/a', GOOGLE);
    setTime(Date.parse('2025-03-10T15:59:59Z'));
    await tab.event('signup');
    expect(told(browser)).toMatchObject({ source: '3' });
    setTime(Date.parse('2025-03-10T16:00:00Z'));
    await tab.event('signup');
    expect(told(browser)).toEqual({});
    await tab.route('/b');
    expect(browser.storage().getItem(key)).toBeNull();
  });

  test('obeys a shorter time that is set later, and does not come back with a longer one', async () => {
    const { browser, change } = await addSite({ arrivalDays: 30 });
    await browser.open('/a', GOOGLE);
    setTime(START + 3 * MS_PER_DAY);
    await change({ arrivalDays: 4 });
    expect(await signUpInside(browser)).toMatchObject({ source: '3' });
    await change({ arrivalDays: 3 });
    expect(await signUpInside(browser)).toEqual({});
    await change({ arrivalDays: 30 });
    expect(await signUpInside(browser)).toEqual({});
  });

  test('is told by an event that comes before the page’s report', async () => {
    const { browser } = await addSite();
    await browser.open('/old', BING);
    const tab = browser.start('/a', GOOGLE);
    await tab.event('signup');
    expect(browser.sent.filter(({ route }) => route === 'hit')).toHaveLength(1);
    expect(told(browser)).toMatchObject({ source: '3', landing: String(hashPage('/a')) });
    await tab.leave();
    expect(await signUpInside(browser)).toMatchObject({ source: '3' });
  });

  test('lands on the page that is reported, where a router redirects at once', async () => {
    const { browser } = await addSite();
    await browser.start('/?ref=list', GOOGLE).route('/en');
    expect(await signUpInside(browser)).toMatchObject({ campaign: 'list', landing: String(hashPage('/en')) });
  });

  test('in another tab counts for this one too', async () => {
    const { browser } = await addSite();
    const first = await browser.open('/a', GOOGLE);
    await browser.open('/b', BING);
    await first.route('/pricing');
    await first.restore();
    await first.event('signup');
    expect(told(browser)).toMatchObject({ referrer: 'bing.com', landing: String(hashPage('/b')) });
  });

  test('is not known on an alias, and a link between the two is none', async () => {
    const { browser } = await addSite({ aliases: ['app.shop.example'] });
    await browser.open('/a', GOOGLE);
    await (await browser.open('https://app.shop.example/', INSIDE)).event('signup');
    expect(told(browser)).toEqual({});
    await (await browser.open('/b', { referrer: 'https://app.shop.example/' })).event('signup');
    expect(told(browser)).toMatchObject({ source: '3' });
  });

  test('is forgotten by a browser that opts out, which sends nothing', async () => {
    const { browser, site, key } = await addSite({ goalPages: [{ name: 'read', path: '/b' }] });
    await browser.open('/a', GOOGLE);
    browser.storage().setItem(`footfall:${site.id}:ignore`, '1');
    browser.sent.length = 0;
    await (await browser.open('/b', BING)).event('signup');
    expect(browser.sent).toEqual([]);
    expect(browser.storage().getItem(key)).toBeNull();
  });

  test('outlives a page that clears storage, on that page only', async () => {
    const { browser } = await addSite();
    await browser.open('/a', GOOGLE);
    const tab = await browser.open('/join', INSIDE);
    browser.clearStorage();
    await tab.route('/welcome');
    await tab.event('signup');
    expect(told(browser)).toMatchObject({ source: '3' });
    expect(await signUpInside(browser)).toEqual({});
  });

  test('that does not fit in storage does not leave the one before in its place', async () => {
    const { browser } = await addSite();
    await browser.open('/a', GOOGLE);
    browser.storage().setItem = () => {
      throw new DOMException('Storage is full.', 'QuotaExceededError');
    };
    await (await browser.open('/b', BING)).event('signup');
    expect(told(browser)).toMatchObject({ referrer: 'bing.com' });
    expect(await signUpInside(browser)).toEqual({});
  });

  test('that is damaged, or lies in the future, is dropped', async () => {
    const { browser, key } = await addSite();
    const entries = fc.oneof(fc.string({ unit: 'binary' }), fc.constantFrom('20157\n3\n1', '20159\n3\n1\na.example\n'));
    await fc.assert(
      fc.asyncProperty(entries, async (entry) => {
        browser.storage().setItem(key, entry);
        expect(await signUpInside(browser)).toEqual({});
        expect(browser.storage().getItem(key)).toBeNull();
      }),
      { numRuns: 30 },
    );
    browser.storage().setItem(key, '20158\n3\n1\na.example\n\nfrom a later version');
    expect(await signUpInside(browser)).toEqual({ source: '3', landing: '1', referrer: 'a.example', campaign: '' });
    expect(browser.warnings).toEqual([]);
  });
});

describe('an event’s properties', () => {
  test.each([
    [{ amount: 29.9, currency: 'USD' }, { amount: '29.9', currency: 'USD' }, []],
    [{ amount: '19.90', currency: 'eur' }, { amount: '19.9', currency: 'EUR' }, []],
    [{ amount: 5, currency: 'USD', email: 'a@example.com' }, { amount: '5', currency: 'USD' }, ['"email"']],
    [{ plan: 'pro', seats: 2 }, {}, ['"plan"', '"seats"']],
    [{ amount: 5 }, {}, ['currency of three letters']],
    [{ amount: 5, currency: '$' }, {}, ['currency of three letters']],
    ...[undefined, null, '', '1,299', '$5', -1, NaN, Infinity, 1e9 + 1, true].map((amount) => [
      { amount, currency: 'USD' },
      {},
      ['must be a number'],
    ]),
    [29, {}, ['second argument']],
    [null, {}, []],
  ] as [unknown, object, string[]][])('%j are sent as %j', async (properties, sent, warnings) => {
    const { browser } = await addSite({ arrivalDays: 0 });
    await (await browser.open('/')).event('purchase', properties);
    expect(told(browser)).toEqual(sent);
    expect(browser.warnings).toEqual(warnings.map((part) => expect.stringContaining(part)));
  });
});

test('a goal is sent once for each view of its page, and needs no label', async () => {
  const goalPages = [
    { name: 'joined', path: '/%E8%B0%A2%E8%B0%A2/' },
    { name: 'joined', path: 'https://shop.example/谢谢/index.html?from=mail' },
    { name: 'download:guide', path: '/#/guide' },
  ];
  const { browser, site } = await addSite({ labels: [], arrivalDays: 0, goalPages });
  const tab = await browser.open('/谢谢?order=1');
  await tab.route('/谢谢?order=2');
  await tab.route('/谢谢/more');
  await tab.route('/#/guide/');
  await tab.route('/谢谢');
  await tab.event('signup');
  expect(labelsOf(browser)).toEqual(['event\njoined\n1', 'event\ndownload:guide\n1', 'event\njoined\n0']);
  expect((await app.api.get(`/sites/${site.id}/breakdown/event`)).rows).toMatchObject([
    { name: 'joined', count: 2, conversions: 1 },
    { name: 'download:guide', count: 1 },
  ]);
  expect(site.script).not.toContain('/guide');
});

test.each([
  [{ learnPaths: true }, [`broken\npage=${hashPage('/gone')}`]],
  [{ learnPaths: false }, []],
  [{ learnPaths: true, nameBrokenPages: false }, []],
])('a 404 with %j tells %j besides its event', async (settings, more) => {
  const { browser } = await addSite({ arrivalDays: 0, autoEvents: ['notFound'], ...settings });
  const tab = await browser.open('/gone/?user=private', { status: 404 });
  await tab.route('/');
  expect(labelsOf(browser)).toEqual(['event\n404\n1', ...more]);
});

test('a site with only the settings of release 91cbd59 sends what that release’s script sends', async () => {
  const released = releaseFiles('91cbd59').unpack('tracker.js').toString();
  const settings = { domain: 'example.org', labels: LABELS, arrivalDays: 0, publicCounts: true, learnPaths: true };

  async function visit(useReleased: boolean) {
    const { site, browser } = await addSite(settings);
    if (useReleased) site.script = released;
    const tab = await browser.open('/a?utm_campaign=spring&utm_source=letter&utm_medium=mail', GOOGLE);
    await tab.event('signup');
    await tab.route('/b');
    await tab.event('signup');
    await tab.event(' two\nlines ');
    await tab.restore();
    await tab.leave();
    await browser.open('/c?ref=list', { referrer: 'https://forum.example/thread' });
    await browser.open('/c?utm_source=letter');
    await browser.open('/c?utm_campaign=spring', { type: 'reload' });
    await browser.open('/gone', { referrer: 'https://example.org/c', status: 404 });
    setTime(START + 2 * MS_PER_DAY);
    await (await browser.open('/a')).event('signup');
    browser.blocksStorage = true;
    await (await browser.open('/a', BING)).event('signup');
    return browser.sent;
  }

  const sent = await visit(true);
  expect(new Set(sent.map(({ route }) => route))).toEqual(new Set(['hit', 'name', 'label']));
  expect(await visit(false)).toEqual(sent);
});
