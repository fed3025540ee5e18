/** Holds all of a bot's replies on some stores against those of the embedded store on SQLite. */
import { expect, onTestFinished } from 'vitest';
import { openApp, type App } from './app';
import { randomEvents } from './bot-counters';
import { addBot, DAY, NOW } from './bots';
import { everyReply, without } from './filled-instance';
import { upload } from './imports';

const BOT_ID = 'alike';
const DAYS = 50;
const EVENTS = 200;
/** These tell of the store itself, or hold random ids. */
const OF_THE_STORE = /\/(health|audit|costs|imports)\?/;
/** An emptied Redis marks the day as one that may have lost events. */
const TELLS_OF_GAPS = /\/(stats|diagnosis)\?/;

/** Seven weeks with every counter, in a zone whose days begin at a quarter past a UTC hour. */
async function fill(app: App) {
  const settings = { timeZone: 'Asia/Kathmandu', measureAudience: true, keepLifetime: true };
  const bot = await addBot(app, { id: BOT_ID, ...settings });
  await upload(app, `${bot.path}/imports`, 'user_id,first_seen,channel\n1,2024-03-01,spring\n2,2025-03-01,old\n');
  const events = randomEvents(EVENTS).map((event, index) => ({
    ...event,
    user: index % 70,
    at: Math.floor((NOW - (index / EVENTS) * DAYS * DAY) / 1_000),
    ...(index % 3 === 0 && { channel: 'spring', fromChannel: 'spring', command: '/start' }),
  }));
  expect((await bot.events(events)).rejected).toEqual([]);
  await app.api.post(`${bot.path}/costs`, { channel: 'spring', date: '2025-03-01', amount: 12.5, currency: 'EUR' });
}

async function repliesOf(app: App) {
  const replies = without(await everyReply(app, [], [BOT_ID]), OF_THE_STORE);
  return Object.fromEntries(Object.entries(replies).filter(([address]) => address.startsWith(`/bots/${BOT_ID}/`)));
}

/** Also after `emptyRedis`, and after the retention is shortened. It deletes the bot that it adds. */
export async function expectSameReplies(app: App, emptyRedis: (botId: string) => Promise<void>) {
  const embedded = await openApp();
  onTestFinished(() => embedded.close());
  const path = `/bots/${BOT_ID}`;
  for (const each of [embedded, app]) await fill(each);
  const expected = await repliesOf(embedded);
  const payers = async () => (await embedded.api.get(`${path}/revenue?from=2024-12-01`)).payers;
  expect(await payers()).toBeGreaterThan(20);
  expect(await repliesOf(app)).toEqual(expected);

  for (const each of [embedded, app]) await each.api.patch(path, { retentionDays: 35 });
  expect(await payers()).toBeNull();
  const shortened = await repliesOf(embedded);
  expect(await repliesOf(app)).toEqual(shortened);

  await emptyRedis(BOT_ID);
  expect(without(await repliesOf(app), TELLS_OF_GAPS)).toEqual(without(shortened, TELLS_OF_GAPS));
  await app.api.delete(path);
}
