/** An instance with a stand-in receiver, and made-up traffic for alerts to be about. */
import { onTestFinished } from 'vitest';
import { checkConditions } from '@/lib/alerts/check';
import { deliverDue } from '@/lib/alerts/outbox';
import { countInBulk } from '@/lib/sites/intake/bulk';
import { requireSite } from '@/lib/sites/store/records';
import { apiClient } from './api-client';
import { openApp } from './app';
import { startHttpReceiver } from './receivers';
import { reportOf } from './reports';

export const [MINUTE, HOUR, DAY] = [60_000, 3_600_000, 86_400_000];
/** A Wednesday. */
export const NOW = Date.parse('2025-03-12T12:00:00Z');
export const USUAL = Array(14).fill(40);

export async function openWithAlerts(database: string, env = {}) {
  const settings = { FOOTFALL_ALLOW_PRIVATE_FETCH: 'true', FOOTFALL_URL: 'https://stats.example.com', ...env };
  const app = await openApp({ database, env: settings, now: new Date(NOW).toISOString() });
  const receiver = await startHttpReceiver();
  onTestFinished(() => Promise.all([app.close(), receiver.close()]));

  /** Instants at 11:30, as many for each day as `counts` says. Its last entry is today's. */
  const timesOf = (counts: number[]) =>
    counts.flatMap((count, index) => Array(count).fill(NOW - 30 * MINUTE - (counts.length - 1 - index) * DAY));

  async function addViews({ id }, times: number[]) {
    const reports = times.map((time) => ({ report: reportOf({ page: '/post' }), time }));
    await countInBulk(app.db, await requireSite(app.db, id), reports, NOW);
  }

  return {
    app,
    receiver,
    addViews,
    addDestination: (given = {}) =>
      app.api.post('/alerts/destinations', { name: 'A', target: receiver.webhook, ...given }),
    async addSite(counts: number[], given = {}) {
      const site = await app.api.post('/sites', { domain: 'example.com', timeZone: 'UTC', ...given });
      await addViews(site, timesOf(counts));
      return site;
    },
    async addBot(counts: number[]) {
      const { key } = await app.api.post('/bots', { id: 'helper' });
      const events = timesOf(counts).map((time, index) => ({
        id: `e${index}`,
        user: `u${index % 10}`,
        at: time / 1000,
      }));
      app.setTime(timesOf(counts).at(-1));
      await apiClient(app.fetch, { authorization: `Bearer ${key}` }).post('/bots/helper/events', events);
      app.setTime(NOW);
      return apiClient(app.fetch, { authorization: `Bearer ${key}` });
    },
    /** What arrives when the jobs run at that time. */
    async roundAt(time: number | string) {
      const before = receiver.requests.length;
      app.setTime(time);
      await checkConditions(app.runtime);
      await deliverDue(app.runtime);
      return receiver.requests.slice(before).map(({ json }) => json);
    },
  };
}
