/** What a far PostgreSQL costs is counted in round trips, which no machine's speed changes. */
import { afterEach, describe, expect, test } from 'vitest';
import { MS_PER_DAY } from '@/lib/protocol/day';
import { hashPage } from '@/lib/protocol/page';
import { encodeReading } from '@/lib/protocol/reading';
import { encodeVitals } from '@/lib/protocol/vitals';
import { startRedis } from '@/scripts/services';
import { databaseEnv, openApp } from '@/tests/support/app';
import { distantLink } from '@/tests/support/distant-link';
import { browserHeaders, sendReport } from '@/tests/support/reports';

const cleanUps: (() => unknown)[] = [];
afterEach(async () => {
  for (const cleanUp of cleanUps.splice(0).reverse()) await cleanUp();
});

async function openDistant(env = {}) {
  const link = await distantLink((await databaseEnv('postgresql')).DATABASE_URL!, 20);
  const app = await openApp({ env: { DATABASE_URL: link.url, ...env } });
  cleanUps.push(link.close, app.close);
  // Opening a connection is no part of the work.
  await Promise.all(Array.from({ length: 10 }, () => app.db.query('SELECT pg_sleep(0.05)')));
  return { app, roundTripsOf: async (work) => (await link.cost(work)).roundTrips };
}

describe('with postgresql far away', () => {
  test('a report is committed in two round trips', async () => {
    const { app, roundTripsOf } = await openDistant();
    const site = await app.api.post('/sites', { domain: 'example.com', publicCounts: true });
    const costs = [];
    for (let page = 0; page < 8; page++)
      costs.push(await roundTripsOf(() => sendReport(app, site, { page: `/${page}` })));
    expect(Math.min(...costs)).toBe(2);
  });

  test('so are a report, its reading and its vitals together', async () => {
    const { app, roundTripsOf } = await openDistant();
    const site = await app.api.post('/sites', { domain: 'example.com', measureReading: true, measureVitals: true });
    const post = (route, body) =>
      app.fetch(`/s/${site.id}/${route}`, { method: 'POST', headers: browserHeaders(site), body });
    const pageHash = hashPage('/');
    const sendAll = () =>
      Promise.all([
        sendReport(app, site),
        post('reading', encodeReading({ pageHash, isFirst: true, isNowRead: false, seconds: 1, depth: 1 })),
        post('vitals', encodeVitals(pageHash, { lcp: 100, inp: 100, cls: 100 })),
      ]);
    const costs = [];
    for (let view = 0; view < 8; view++) costs.push(await roundTripsOf(sendAll));
    expect(Math.min(...costs)).toBe(2);
    expect((await app.api.get(`/sites/${site.id}/stats`)).views).toBe(8);
  });

  test('the other messages take no more for many sites than for one', async () => {
    const { app, roundTripsOf } = await openDistant();
    const settings = (index) => ({ domain: `site${index}.example`, preset: 'product' });
    const sites = await Promise.all(Array.from({ length: 13 }, (_, index) => app.api.post('/sites', settings(index))));
    const messages = [
      ['label', 'referrer\nforum.example'],
      ['label', 'arrival\nsource=1\nreferrer=forum.example\nlanding=7'],
      ['reading', encodeReading({ pageHash: 7, isFirst: true, isNowRead: false, seconds: 1, depth: 1 })],
    ] as const;
    async function sendAll(some) {
      const sending = some.flatMap((site) =>
        messages.map(([route, body]) =>
          app.fetch(`/s/${site.id}/${route}`, { method: 'POST', headers: browserHeaders(site), body }),
        ),
      );
      expect(new Set((await Promise.all(sending)).map(({ status }) => status))).toEqual(new Set([200]));
    }
    const one = await roundTripsOf(() => sendAll(sites.slice(0, 1)));
    // They may be split over a few commits.
    expect(await roundTripsOf(() => sendAll(sites.slice(1)))).toBeLessThanOrEqual(4 * one);
  });

  test.each(['the database', 'redis'])(
    'a batch counted in %s takes no more for many channels and days',
    async (store) => {
      const redis = store === 'redis' ? await startRedis() : undefined;
      if (redis) cleanUps.push(() => redis.dispose());
      const { app, roundTripsOf } = await openDistant(redis ? { REDIS_URL: redis.url } : {});
      const { bots, clock } = app.runtime;
      const { id } = await app.api.post('/bots', { id: 'far' });
      async function countAndSave(channels: number, days: number) {
        const events = Array.from({ length: 500 }, (_, index) => ({
          id: `${channels} ${index}`,
          user: `${channels} ${index}`,
          at: (clock() - (index % days) * MS_PER_DAY) / 1_000,
          channel: `channel${index % channels}`,
        }));
        expect((await bots.intake.takeBatch(id, 'events', events)).accepted).toBe(500);
        await bots.save(id);
      }
      await countAndSave(1, 1);
      const few = await roundTripsOf(() => countAndSave(2, 1));
      // A busy machine can send statements that were made together a little apart.
      expect(await roundTripsOf(() => countAndSave(50, 29))).toBeLessThanOrEqual(2 * few);
      expect(await app.api.get('/bots/far/stats')).toMatchObject({ events: 1_500, savedOnly: null });
    },
  );
}, 60_000);
