import { expect } from 'vitest';
import { encodeReport } from '@/lib/protocol/report';
import { rawPost, startLoad, type LoadResult } from './load';
import { browserHeaders, reportOf } from './reports';
import type { TestServer } from './server';
import { storedViews } from './stored-views';

export const PATIENCE = { timeout: 60_000 };
export const NO_RATE_LIMIT = { FOOTFALL_RATE_LIMIT: '0' };

const CONNECTIONS = 6;
const MAX_SECONDS = 100;
/** Leaves a small machine the CPU to start servers and stores meanwhile. */
const PAUSE_MS = 5;

function sum(tallies: LoadResult[], read: (tally: LoadResult) => number) {
  return tallies.reduce((total, tally) => total + read(tally), 0);
}

/** Reports for two sites and events for one bot, sent steadily to each of `servers`, which share their stores. */
export async function startTraffic(...servers: TestServer[]) {
  const [first] = servers as [TestServer];
  const sites = [await first.api.post('/sites', { domain: 'example.com' })];
  sites.push(await first.api.post('/sites', { domain: 'example.org', publicCounts: true }));
  const bot = await first.api.post('/bots', { id: 'busy_bot' });
  const eventsPath = `/api/v1/bots/${bot.id}/events`;
  const botHeaders = { authorization: `Bearer ${bot.key}` };
  const eventOf = (number: number) => ({ id: `event-${number}`, user: String(number % 50) });
  let reportCount = 0;
  let eventCount = 0;

  function nextReport() {
    const site = sites[reportCount++ % 2];
    const report = reportOf({ pageHash: (reportCount * 7) % 31, source: reportCount % 5 });
    return rawPost(`/s/${site.id}/hit`, browserHeaders(site), encodeReport(report));
  }
  const nextEvent = () => rawPost(eventsPath, botHeaders, JSON.stringify(eventOf(eventCount++)));
  const loadAll = (next: () => Buffer) =>
    servers.map(({ port }) =>
      startLoad({ port, connections: CONNECTIONS, maxSeconds: MAX_SECONDS, pauseMs: PAUSE_MS, next }),
    );
  const loads = { reports: loadAll(nextReport), events: loadAll(nextEvent) };
  const tallies = (...kinds: (keyof typeof loads)[]) => kinds.flatMap((kind) => loads[kind].map(({ tally }) => tally));
  const storedEvents = async () => (await first.api.get(`/bots/${bot.id}/stats`)).events;

  /** Waits until each of these loads has had `count` more replies of this status. */
  async function expectMore(status: number, count: number, kinds: (keyof typeof loads)[] = ['reports', 'events']) {
    const seen = () => tallies(...kinds).map(({ statuses }) => statuses[status] ?? 0);
    const before = seen();
    const least = () => Math.min(...seen().map((now, index) => now - before[index]!));
    await expect.poll(least, { ...PATIENCE, message: `more ${status} for ${kinds}` }).toBeGreaterThanOrEqual(count);
  }

  const stop = () => Promise.all([...loads.reports, ...loads.events].map((load) => load.stop()));

  /** Every failure was a 503 that says when to try again and shows nothing of the inside. */
  function expectOnlyCleanFailures() {
    for (const { failures } of tallies('reports', 'events')) {
      for (const reply of failures) {
        expect(reply).toMatch(/^HTTP\/1.1 503.*\r\nretry-after: \d+\r\n/s);
        expect(reply).not.toMatch(/127\.0\.0\.1|localhost|\/tmp|\.js:|ECONN|SQLITE/);
      }
    }
  }

  /** Nothing acknowledged is lost, nothing refused is there, and nothing counts twice. */
  async function expectNothingLost() {
    const reports = {
      acknowledged: sum(tallies('reports'), ({ acknowledged }) => acknowledged),
      notRefused: sum(tallies('reports'), ({ sent, refused }) => sent - refused),
      stored: await storedViews(first.env),
    };
    expect(reports.stored).toBeGreaterThanOrEqual(reports.acknowledged);
    expect(reports.stored).toBeLessThanOrEqual(reports.notRefused);

    const events = {
      acknowledged: sum(tallies('events'), ({ acknowledged }) => acknowledged),
      stored: await storedEvents(),
    };
    expect(events.stored).toBeGreaterThanOrEqual(events.acknowledged);
    // A sender repeats what it is unsure of. Repeating everything must end at exactly one count each.
    for (let start = 0; start < eventCount; start += 1_000) {
      const batch = Array.from({ length: Math.min(1_000, eventCount - start) }, (_, index) => eventOf(start + index));
      const reply = await first.fetch(eventsPath, { method: 'POST', headers: botHeaders, body: JSON.stringify(batch) });
      expect(reply.status).toBe(200);
    }
    expect(await storedEvents()).toBe(eventCount);
    return { reports, events };
  }

  await expectMore(200, 20);
  return { expectMore, stop, tallies, expectOnlyCleanFailures, expectNothingLost };
}
