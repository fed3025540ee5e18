/**
 * A month of simulated visitors, whose browsers run the script that Footfall serves and send to the real intake. The
 * truth is worked out apart from both, from a diary of each person that Footfall never has.
 */
import { expect, test } from 'vitest';
import { seededRandom, weighted, type Random } from '@/lib/demo/random';
import { openApp } from '@/tests/support/app';
import { scriptFor, SimulatedBrowser, type SimulatedTab, type Website } from '@/tests/support/simulated-browser';

const DAYS = 30;
const ARRIVAL_DAYS = 7;
const PEOPLE = 70;
const HOUR = 3_600_000;
/** Midnight of 1 March in Shanghai, the site's zone. */
const START = Date.parse('2025-03-01T00:00:00+08:00');
const PAGES = ['/', '/a', '/pricing', '/文档'];
const LISTS = ['source', 'referrer', 'campaign', 'landing'] as const;

interface Way {
  source: string;
  referrer?: string;
  campaign?: string;
  query?: string;
}

const WAYS: [Way, number][] = [
  [{ source: 'Direct' }, 8],
  [{ source: 'Google', referrer: 'google.com' }, 3],
  [{ source: 'Bing', referrer: 'bing.com' }, 1],
  [{ source: 'ChatGPT', campaign: 'chatgpt.com', query: '?utm_source=chatgpt.com' }, 1],
  [{ source: 'Other', referrer: 'forum.example' }, 1],
  [{ source: 'Other', campaign: 'spring', query: '?utm_campaign=spring&utm_source=letter' }, 2],
  [{ source: 'Reddit', referrer: 'reddit.com', campaign: 'spring', query: '?utm_campaign=spring' }, 1],
  [{ source: 'Direct', campaign: 'list', query: '?ref=list' }, 1],
];

const PRICES = [
  { amount: 29.9, currency: 'USD', minor: 2990, unit: 100 },
  { amount: 19.99, currency: 'USD', minor: 1999, unit: 100 },
  { amount: 1200, currency: 'JPY', minor: 1200, unit: 1 },
  { amount: 4.125, currency: 'KWD', minor: 4125, unit: 1000 },
];

type Arrived = Way & { day: number; landing: string };
type Entry = { arrived: Arrived } | { day: number; event: string; price?: (typeof PRICES)[number] };

interface Person {
  browser: SimulatedBrowser;
  /** Since storage was last cleared, or without storage since the page was loaded. */
  diary: Entry[];
  tab?: SimulatedTab;
}

/** The arrival that the rule in docs/conversions.md credits, at the end of a diary. */
function credited(diary: Entry[], day: number): Arrived | undefined {
  const arrivals = diary.flatMap((entry) => ('arrived' in entry ? [entry.arrived] : []));
  const lastNamed = arrivals.findLastIndex(({ referrer, campaign }) => referrer || campaign);
  let [current, ...directOnes] = arrivals.slice(Math.max(0, lastNamed));
  while (current && day >= current.day + ARRIVAL_DAYS) {
    const end = current.day + ARRIVAL_DAYS;
    [current, ...directOnes] = directOnes.filter((direct) => direct.day >= end);
  }
  return current;
}

class Truth {
  readonly arrivals: Arrived[] = [];
  readonly events: { event: string; isFirst: boolean; from?: Arrived; price?: (typeof PRICES)[number] }[] = [];

  rows(event: string, by: (typeof LISTS)[number]) {
    const events = this.events.filter((each) => each.event === event);
    const nameOf = ({ from }: { from?: Arrived }) => (from ? from[by] : 'Unknown');
    const names = [...new Set(events.map(nameOf))].filter((name) => name !== undefined);
    return names.sort().map((name) => {
      const own = events.filter((each) => nameOf(each) === name);
      const prices = own.flatMap(({ price }) => price ?? []);
      const revenue = [...new Set(prices.map(({ currency }) => currency))].sort().map((currency) => {
        const paid = prices.filter((price) => price.currency === currency);
        return { currency, amount: paid.reduce((total, { minor }) => total + minor, 0) / paid[0]!.unit };
      });
      const arrivals = this.arrivals.filter((arrived) => arrived[by] === name).length;
      return { name, arrivals, events: own.length, conversions: own.filter(({ isFirst }) => isFirst).length, revenue };
    });
  }
}

/** One person's turn at the computer. */
async function act(person: Person, day: number, truth: Truth, random: Random) {
  const { browser } = person;
  const pick = <Item>(items: Item[]) => items[Math.floor(random() * items.length)]!;

  async function send(tab: SimulatedTab) {
    const price = random() < 0.4 ? pick(PRICES) : undefined;
    const event = price ? 'purchase' : 'signup';
    const isRepeat = person.diary.some((entry) => 'event' in entry && entry.event === event && entry.day === day);
    truth.events.push({
      event,
      price,
      isFirst: !isRepeat && !browser.blocksStorage,
      from: credited(person.diary, day),
    });
    person.diary.push({ day, event });
    await tab.event(event, price && { amount: price.amount, currency: price.currency });
  }

  function start(...navigation: Parameters<SimulatedBrowser['start']>) {
    if (browser.blocksStorage) person.diary = [];
    return (person.tab = browser.start(...navigation));
  }

  if (random() < 0.03) {
    browser.clearStorage();
    Object.assign(person, { diary: [], tab: undefined });
  }
  // Otherwise they go on in the tab that they left open, perhaps days ago.
  if (!person.tab || random() < 0.8) {
    const arrived = { ...weighted(random, WAYS), day, landing: pick(PAGES) };
    const tab = start(arrived.landing + (arrived.query ?? ''), {
      referrer: arrived.referrer && `https://www.${arrived.referrer}/`,
    });
    person.diary.push({ arrived });
    truth.arrivals.push(arrived);
    if (random() < 0.1) await send(tab);
    await tab.load();
  }
  while (random() < 0.65) {
    const tab = person.tab!;
    const step = pick(['event', 'event', 'link', 'route', 'reload', 'back', 'restore']);
    const stale = { referrer: 'https://duckduckgo.com/' };
    if (step === 'event') await send(tab);
    if (step === 'route') await tab.route(pick(PAGES));
    if (step === 'restore') await tab.restore();
    if (step === 'link') await start(pick(PAGES), { referrer: tab.location.href }).load();
    if (step === 'reload') await start(tab.location.href, { ...stale, type: 'reload' }).load();
    if (step === 'back') await start('/a?utm_campaign=old', { ...stale, type: 'back_forward' }).load();
  }
}

test('30 days of conversions and revenue by source, referrer, campaign and landing page equal the truth', async () => {
  const app = await openApp({ env: { FOOTFALL_RATE_LIMIT: '0' }, now: new Date(START).toISOString() });
  try {
    const settings = { domain: 'shop.example', labels: ['event'], learnPaths: true, arrivalDays: ARRIVAL_DAYS };
    const { id, domain } = await app.api.post('/sites', settings);
    let time = START;
    const site: Website = { app, id, domain, now: () => time, script: await scriptFor(app, id) };
    const random = seededRandom(Number(process.env.TEST_SEED ?? 14));
    const people = Array.from({ length: PEOPLE }, (_, index): Person => {
      const browser = new SimulatedBrowser(site);
      browser.blocksStorage = index % 10 === 0;
      return { browser, diary: [] };
    });
    const truth = new Truth();
    for (let day = 0; day < DAYS; day++) {
      // The first and the last fall on other days in UTC.
      for (const hour of [0, 12, 23.99]) {
        app.setTime((time = START + (day * 24 + hour) * HOUR));
        for (const person of people) if (random() < 0.09) await act(person, day, truth, random);
      }
    }

    const byName = (a: { name: string }, b: { name: string }) => (a.name < b.name ? -1 : 1);
    for (const event of ['signup', 'purchase']) {
      expect(truth.rows(event, 'source').map(({ name }) => name)).toContain('Unknown');
      for (const by of LISTS) {
        const { rows } = await app.api.get(
          `/sites/${id}/conversions?event=${event}&by=${by}&from=2025-03-01&to=2025-03-30`,
        );
        const counted = rows
          .filter(({ events }) => events > 0)
          .map(({ name, arrivals, events, conversions, revenue }) => ({
            name,
            arrivals: arrivals ?? 0,
            events,
            conversions,
            revenue: revenue.toSorted((a, b) => a.currency.localeCompare(b.currency)),
          }));
        expect(counted.sort(byName), `${event} by ${by}`).toEqual(truth.rows(event, by));
      }
    }
    expect(people.flatMap(({ browser }) => browser.warnings)).toEqual([]);
    expect(truth.events.length).toBeGreaterThan(200);
  } finally {
    await app.close();
  }
});
