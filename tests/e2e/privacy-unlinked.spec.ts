/** With everything on, no value in a request, a browser or a table ties two messages to one browser. */
import { createHash } from 'node:crypto';
import type { Page } from '@playwright/test';
import { ARRIVAL_LINES_EXAMPLE, LABEL_EXAMPLES } from '@/lib/sites/model/label-examples';
import { AUTO_EVENTS, LABELS, SITE_DEFAULTS } from '@/lib/sites/model/site';
import { expect, html, settle, test, type TestSite } from '@/tests/support/embed';
import type { FootfallHost } from '@/tests/support/footfall-host';
import {
  changesBetween,
  fixMeasurements,
  placesOf,
  placesThatDiffer,
  readBrowserStorage,
  readTables,
  type Sent,
  type Trail,
} from '@/tests/support/look-alikes';
import { BROWSER_USER_AGENT } from '@/tests/support/reports';

/** A switch that is added later is on here too. */
const EVERYTHING = {
  ...Object.fromEntries(Object.entries(SITE_DEFAULTS).flatMap(([name, off]) => (off === false ? [[name, true]] : []))),
  labels: LABELS,
  autoEvents: AUTO_EVENTS,
  arrivalDays: 7,
  goalPages: [{ name: 'signup', path: '/thanks' }],
};

const BROWSERS = 3;
const DAY_MS = 86_400_000;
/** Noon in the site's zone. */
const FIRST_DAY = Date.parse('2026-03-02T04:00:00Z');
const TAGGED = '/post?utm_campaign=spring-sale&utm_source=newsletter&utm_medium=email';
const CONTENT = `<h1>A heading</h1><div style="height: 3000px"></div>
  <button data-footfall="purchase" data-footfall-amount="29" data-footfall-currency="USD"></button>
  <a href="http://elsewhere.localhost/" onclick="return false"></a><a href="/guide.pdf" onclick="return false"></a>
  <ol data-footfall-top="10"></ol><span data-footfall-count="sitePv"></span>`;

/** What a tracker that wanted to follow a browser might do. */
const PLANTED_IDS = `<script>
  const id = (sessionStorage.id ??= String(Math.random()));
  const send = fetch;
  fetch = (url, init) => String(init.body).startsWith('event')
    ? send(url + '?v=' + id, { ...init, headers: { 'accept-language': id }, body: init.body + '\\nid=' + id })
    : send(url, init);
</script>`;

interface Visitor {
  page: Page;
  site: TestSite;
  countsOnly?: boolean;
  /** Does `action`, and waits for the messages that it must cause. Only the 10 bytes, where the site has nothing on. */
  expectSent(messages: string, action: () => Promise<unknown>): Promise<void>;
}

function kindOf({ url, body }: Sent) {
  const route = new URL(url).pathname.split('/').at(-1);
  return route === 'label' ? String(body).split('\n')[0] : route;
}

/** Playwright keeps every tab visible. */
function setVisibility(page: Page, state: string) {
  return page.evaluate(`
    Object.defineProperty(document, 'visibilityState', { value: '${state}', configurable: true });
    document.dispatchEvent(new Event('visibilitychange', { bubbles: true }));`);
}

async function open({ page, site, countsOnly, expectSent }: Visitor, path: string, messages: string, referer?: string) {
  await expectSent(`hit name ${messages}`, () => page.goto(site.url(path), { referer }));
  // The tracker's own import has begun by now, so it is ahead of this one.
  if (!countsOnly) {
    await page.evaluate(`import('${site.src.replace('t.js', 'vitals.js')}').then(() => {})`);
  }
  for (const type of ['paint', 'largest-contentful-paint']) {
    await page.evaluate(
      `new Promise((seen) => new PerformanceObserver(() => seen()).observe({ type: '${type}', buffered: true }))`,
    );
  }
  await settle(page);
}

async function readAndHide({ page, expectSent }: Visitor, pixels: number, messages = 'reading vitals') {
  await page.evaluate(`pass(10_000); scrollTo(0, ${pixels})`);
  await expectSent(messages, () => setVisibility(page, 'hidden'));
}

const VISITS = [
  {
    day: 0,
    async visit(visitor: Visitor) {
      await open(visitor, TAGGED, 'arrival referrer campaign country', 'http://blog.example.org/');
      await readAndHide(visitor, 1_000);
      await setVisibility(visitor.page, 'visible');
      await readAndHide(visitor, 3_000, 'reading');
    },
  },
  {
    day: 3,
    async visit(visitor: Visitor) {
      const { page, site, expectSent } = visitor;
      await open(visitor, '/pricing', 'country');
      // Real input would be timed.
      await expectSent('event event event', () =>
        page.evaluate(`document.querySelectorAll('button, a').forEach((each) => each.click())`),
      );
      await readAndHide(visitor, 0);
      await open(visitor, '/thanks', 'event', site.url('/pricing'));
      await readAndHide(visitor, 0);
      await open(visitor, '/missing', 'event broken', site.url('/thanks'));
      await readAndHide(visitor, 0);
    },
  },
];

interface Scene {
  host: FootfallHost;
  site: TestSite;
  otherBrowser(options: object): Promise<Page>;
  /** Added to each page. */
  markup?: string;
  /** Hears of each report, as a server that wanted to follow browsers would. */
  onReport?(request: Request): Promise<unknown>;
  countsOnly?: boolean;
}

/** Each browser has its own user agent and time of day, which an id could be made from. */
async function playVisits({ host, site, otherBrowser, markup = '', onReport, countsOnly }: Scene): Promise<Trail[]> {
  site.serve = (path) => {
    const page = html(markup + site.tag + CONTENT);
    return new Response(page.body, { headers: page.headers, status: path === '/missing' ? 404 : 200 });
  };
  // Only the first would be asked for a page's name, and then nobody's message could be compared with it.
  site.relay = async (request) => {
    await onReport?.(request);
    const reply = await host.answer(request);
    const body = JSON.stringify({ ...(await reply.json()), wantName: true });
    return new Response(body, { headers: { 'access-control-allow-origin': '*' } });
  };

  const browsers = [];
  for (let index = 0; index < (countsOnly ? 1 : BROWSERS); index++) {
    const userAgent = BROWSER_USER_AGENT.replace(/(Chrome\/\d+)[\d.]+/, `$1.0.${7_000 + index}.0`);
    const page = await otherBrowser({ userAgent, timezoneId: 'Europe/Berlin' });
    const trail: Trail = { requests: [], storage: [], tableChanges: index ? [] : undefined };
    browsers.push({ page, userAgent, trail });
  }

  const answer = host.handler;
  for (const { day, visit } of VISITS) {
    host.clock.time = FIRST_DAY + day * DAY_MS;
    for (const [index, { page, userAgent, trail }] of browsers.entries()) {
      host.handler = async (request) => {
        const { method, url } = request;
        const body = Buffer.from(await request.clone().arrayBuffer());
        const headers = Object.fromEntries([...request.headers].filter(([, value]) => value !== userAgent));
        const reply = await answer(request);
        if (url.startsWith(site.footfall)) trail.requests.push({ method, url, headers, body });
        return reply;
      };
      const posted = () => trail.requests.filter(({ method }) => method === 'POST').map(kindOf);
      async function expectSent(messages: string, action: () => Promise<unknown>) {
        const kinds = messages.split(' ').filter((kind) => !countsOnly || kind === 'hit');
        const expected = [...posted(), ...kinds].sort();
        await action();
        await expect.poll(() => posted().sort(), { intervals: [10] }).toEqual(expected);
      }

      const clock = await page.addInitScript(fixMeasurements, host.clock.time + index * 1_234_567);
      const before = await readTables(host.db);
      await visit({ page, site, countsOnly, expectSent });
      trail.storage.push(await readBrowserStorage(page));
      trail.tableChanges?.push(...changesBetween(before, await readTables(host.db)));
      await page.goto('about:blank');
      await clock.dispose();
    }
  }
  return browsers.map(({ trail }) => trail);
}

test.beforeEach(({ host }) => void (host.clock.time = FIRST_DAY));

test('browsers that do the same things cannot be told apart', async ({ host, addSite, otherBrowser }) => {
  const site = await addSite(EVERYTHING);
  const trails = await playVisits({ host, site, otherBrowser });
  const [first, second, third] = trails.map(placesOf);
  expect(third).toEqual(second);
  expect({ ...first, tables: second.tables }).toEqual(second);
  expect(placesThatDiffer(trails)).toEqual([]);

  // All of it was counted, and the page of switches shows these very bodies.
  expect(second.bodies).toContain(LABEL_EXAMPLES.arrivalDays);
  expect(second.bodies).toContain(`${LABEL_EXAMPLES.event}\n${ARRIVAL_LINES_EXAMPLE}`);
  const read = (path: string) => host.api.get(`/sites/${site.id}/${path}from=2026-03-02&to=2026-03-05`);
  expect((await read('conversions?event=purchase&by=campaign&')).rows).toMatchObject([
    { name: 'spring-sale', arrivals: 3, conversions: 3, revenue: [{ currency: 'USD', amount: 87 }] },
  ]);
  expect(await read('reading?')).toMatchObject({ reading: { measuredViews: 12, readShare: 0.25 } });
  expect(await read('vitals?')).toMatchObject({ lcp: { samples: 12 } });
});

test('an id that is planted in any of those places is found', async ({ host, addSite, otherBrowser }) => {
  const site = await addSite(EVERYTHING);
  async function onReport({ headers }: Request) {
    const id = createHash('sha256').update(headers.get('user-agent')!).digest('hex');
    const label = site.src.replace('t.js', 'label');
    await host.answer(new Request(label, { method: 'POST', headers, body: `event\n${id}\n0` }));
  }
  const trails = await playVisits({ host, site, otherBrowser, markup: PLANTED_IDS, onReport });
  expect(placesThatDiffer(trails)).toEqual(['addresses', 'headers', 'bodies', 'storage', 'tables']);
});

test('Counts only sends the 10 bytes of each view and nothing else', async ({ host, addSite, otherBrowser }) => {
  const site = await addSite({ preset: 'private' });
  const [{ requests, storage }] = await playVisits({ host, site, otherBrowser, countsOnly: true });
  const sent = requests.filter(({ url }) => url !== site.src);
  expect(sent.map(({ url, body, headers }) => [url, body.length, headers.referer, headers.cookie])).toEqual(
    Array(4).fill([site.src.replace('t.js', 'hit'), 10, undefined, undefined]),
  );
  const keys = Object.keys((storage.at(-1) as { local: object }).local);
  expect(keys.sort()).toEqual(['1', 'era'].map((key) => `footfall:${site.id}:${key}`));
});
