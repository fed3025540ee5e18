/**
 * The cases of fixtures/bot-cases.json, which every way into a bot must count alike: the raw route, the middleware and
 * footfall.py. A runner counts each step's update, makes its `track` calls with that update, and flushes at the end.
 */
import { readFileSync } from 'node:fs';
import { expect } from 'vitest';
import type { App } from './app';
import { addBot } from './bots';

type BotClient = Awaited<ReturnType<typeof addBot>>;

export interface BotCase {
  name: string;
  settings?: { measureAudience?: boolean };
  steps: { update: object; track?: { name: string; amount?: number; currency?: string; fromChannel?: string }[] }[];
  /** How many replies to a batch are lost after the server took it. */
  lostReplies?: number;
  /** The codes that the bot's operator is told, without `delivery`. */
  problems?: string[];
  /** What must stay in the bot, besides all text that holds the word Hidden. */
  neverSent?: string[];
  /** Of the day of `now`. Totals are compared in the fields given, and all else in full. */
  counts: Partial<Record<keyof typeof READERS, unknown>>;
}

const file = JSON.parse(readFileSync(new URL('../fixtures/bot-cases.json', import.meta.url), 'utf8'));

export const BOT_CASES: BotCase[] = file.cases;

const byName = (facet: string, figure: string) => async (bot: BotClient) =>
  Object.fromEntries((await bot.rows(facet)).map((row) => [row.name, row[figure]]));

const READERS = {
  totals: (bot: BotClient) => bot.stats(),
  totalsOfDayBefore: (bot: BotClient) => bot.stats('2025-03-09'),
  kind: byName('kind', 'events'),
  command: byName('command', 'events'),
  channel: byName('channel', 'events'),
  kindUsers: byName('kind', 'users'),
  commandUsers: byName('command', 'users'),
  language: byName('language', 'users'),
  premium: byName('premium', 'users'),
  chat: byName('chat', 'users'),
  payers: async (bot: BotClient) => (await bot.get('revenue')).payers,
  async revenue(bot: BotClient) {
    const { rows } = await bot.get('revenue');
    return Object.fromEntries(
      rows.map(({ currency, amount, payments, refunded }) => [currency, { amount, payments, refunded }]),
    );
  },
  async channelRevenue(bot: BotClient) {
    const { rows } = await bot.get('channel-report');
    const amounts = (revenue) => Object.fromEntries(revenue.map(({ currency, amount }) => [currency, amount]));
    return Object.fromEntries(rows.filter((row) => row.revenue?.length).map((row) => [row.name, amounts(row.revenue)]));
  },
};

/** On an app whose clock is at the file's `now`, as that of `useBotApp` is. */
export function addBotFor(app: Pick<App, 'fetch' | 'api'>, { settings }: BotCase) {
  return addBot(app, { username: file.username, channelRules: file.channelRules, ...settings });
}

export async function expectCounts(bot: BotClient, { counts }: BotCase) {
  for (const [name, expected] of Object.entries(counts)) {
    const counted = await READERS[name](bot);
    if (name.startsWith('totals')) expect(counted, name).toMatchObject(expected as object);
    else expect(counted, name).toEqual(expected);
  }
}

/** @param sent The bodies of all requests, and the messages of all problems. */
export function expectNothingHidden(sent: string, { neverSent = [], settings }: BotCase) {
  for (const text of ['hidden', ...neverSent]) expect(sent.toLowerCase()).not.toContain(text);
  if (!settings?.measureAudience) expect(sent).not.toMatch(/"(language|premium|chat)"/);
}
