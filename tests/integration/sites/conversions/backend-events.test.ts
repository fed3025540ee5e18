import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { apiClient } from '@/tests/support/api-client';
import { DATABASES, openApp, type App } from '@/tests/support/app';

const NOW = Date.parse('2025-03-10T20:00:00Z');
const HOUR = 3_600_000;
const ORDER = { id: 'order-1001', name: 'buy', amount: 29.9, currency: 'usd' };
const [COUNTED, REPEATED] = [
  { accepted: 1, duplicates: 0 },
  { accepted: 0, duplicates: 1 },
];

describe.each(DATABASES)('events from a back end, on %s', (database) => {
  let app: App;
  let sites = 0;
  beforeAll(async () => void (app = await openApp({ database })));
  afterAll(() => app.close());

  async function addSite() {
    app.setTime(NOW);
    const site = await app.api.post('/sites', { domain: `shop${++sites}.example`, timeZone: 'Asia/Shanghai' });
    const path = `/sites/${site.id}`;
    const send = (event: object, to = app) => to.api.post(`${path}/events`, event);
    return { ...site, path, send, events: async () => (await app.api.get(`${path}/breakdown/event`)).rows };
  }

  test('need no setting, and add events and revenue on the site’s day, with no conversion or view', async () => {
    const site = await addSite();
    expect(await site.send(ORDER)).toEqual(COUNTED);
    await site.send({ id: 2, name: ' buy\n', amount: null, currency: null, campaign: null });
    const revenue = [{ currency: 'USD', amount: 29.9 }];
    const { days } = await app.api.get(`${site.path}/breakdown/event/trend?name=buy`);
    expect(days.at(-1)).toEqual({ date: '2025-03-11', count: 2, conversions: 0, revenue });
    expect((await app.api.get(`${site.path}/stats`)).views).toBe(0);
  });

  test('count an id once for 48 hours, as a number or as text, on each site', async () => {
    const [site, other] = [await addSite(), await addSite()];
    expect(await site.send({ id: 7, name: 'buy' })).toEqual(COUNTED);
    expect(await other.send({ id: 7, name: 'buy' })).toEqual(COUNTED);
    app.setTime(NOW + 48 * HOUR - 1);
    expect(await site.send({ ...ORDER, id: '7' })).toEqual(REPEATED);
    app.setTime(NOW + 48 * HOUR);
    expect(await site.send({ id: 7, name: 'buy' })).toEqual(COUNTED);
    expect(await site.send({ id: 7, name: 'buy' })).toEqual(REPEATED);
    expect(await site.events()).toMatchObject([{ count: 2, revenue: [] }]);
  });

  test('count once when sent to two instances at the same moment', async () => {
    const site = await addSite();
    const second = await openApp({ env: app.env, now: new Date(NOW).toISOString() });
    onTestFinished(() => second.close());
    const replies = await Promise.all([app, second, app, second, app, second].map((to) => site.send(ORDER, to)));
    expect(replies.filter(({ accepted }) => accepted)).toHaveLength(1);
    expect(await site.events()).toMatchObject([{ count: 1, revenue: [{ amount: 29.9 }] }]);
  });

  test('keep no id, and drop its mark once that has expired or the site is deleted', async () => {
    const marks = () => app.db.query('SELECT * FROM "SiteEventMark"');
    const prune = () => app.runtime.sites.jobs.find(({ name }) => name === 'prune-event-marks')!.run();
    const site = await addSite();
    app.setTime(NOW + 100 * HOUR);
    await site.send(ORDER);
    await prune();
    expect(await marks()).toHaveLength(1);
    expect(JSON.stringify(await marks())).not.toContain(ORDER.id);
    await app.api.delete(site.path, { confirm: site.domain });
    expect(await marks()).toEqual([]);
  });

  test('need a write token that reaches the site', async () => {
    const [site, other] = [await addSite(), await addSite()];
    const statusWith = async (scope: string, id: string) => {
      const { token } = await app.api.post('/tokens', { name: 'shop', scope, resources: [{ kind: 'site', id }] });
      return (
        await apiClient(app.fetch, { authorization: `Bearer ${token}` }).send('POST', `${site.path}/events`, ORDER)
      ).status;
    };
    expect(await statusWith('read', site.id)).toBe(403);
    expect(await statusWith('write', other.id)).toBe(404);
    expect(await statusWith('write', site.id)).toBe(200);
  });

  test('are refused with the cause, which leaves the id free', async () => {
    const site = await addSite();
    const faults: [object, string][] = [
      [{ id: undefined }, 'id: must be a whole number, or text'],
      [{ id: 1.5 }, 'id: must be a whole number, or text'],
      [{ id: 2 ** 53 }, 'id: must be a whole number, or text'],
      [{ id: '' }, 'id: must be a whole number, or text'],
      [{ name: ' ' }, 'name: must not be empty'],
      [{ amount: -1 }, 'amount: '],
      [{ amount: '29,90' }, 'amount: '],
      [{ currency: undefined }, 'currency: is required with an amount'],
      [{ currency: '$' }, 'currency: must be a code of three letters'],
      [{ email: 'a@example.com' }, '"email"'],
    ];
    for (const [change, cause] of faults) {
      const { status, body } = await app.api.send('POST', `${site.path}/events`, { ...ORDER, ...change });
      expect([status, body.error?.message]).toEqual([400, expect.stringContaining(cause)]);
    }
    expect(await site.send(ORDER)).toEqual(COUNTED);
  });
});
