import { describe, expect, test } from 'vitest';
import { MAX_COUNT, NAME_CAPS } from '@/lib/bots/model/counters';
import { listUnmeasuredDays } from '@/lib/bots/store/sql/counters';
import { chunksOf, sum } from '@/lib/common/lists';
import { only, paymentUpdate, savedDay, TODAY } from '@/tests/support/bot-counters';
import { addBot, BOT_STORES, DAY, message, NOW, useBotApp } from '@/tests/support/bots';

const MONEY = /revenue|pay|refunded/i;
const code = (number: number) =>
  [676, 26, 1].map((place) => String.fromCharCode(65 + (Math.floor(number / place) % 26))).join('');

describe.each(BOT_STORES)('payments on $store with $database', (stores) => {
  const context = useBotApp(stores);
  const saved = (bot: { id: string }) => savedDay(context.app, bot.id);
  const money = async (bot: { id: string }) => only(MONEY, (await saved(bot)).counts);

  test('count from updates, once each, and a refund adds no user', async () => {
    const bot = await addBot(context.app);
    const updates = [
      paymentUpdate(1, 'XTR', 50),
      paymentUpdate(1, 'XTR', 250),
      paymentUpdate(2, 'USD', 499),
      paymentUpdate(3, 'XTR', 50, 'refunded_payment'),
    ];
    await bot.updates(updates);
    expect(await bot.updates(updates)).toEqual({ accepted: 0, duplicates: 4, rejected: [] });
    const { counts, users } = await saved(bot);
    expect(only(MONEY, counts)).toEqual({
      'total:payments': 3,
      'payments:XTR': 2,
      'payers:XTR': 2,
      'revenue:XTR': 300,
      'refunded:XTR': 50,
      'payments:USD': 1,
      'payers:USD': 1,
      'revenue:USD': 499,
    });
    expect(counts).toMatchObject({ 'total:events': 4, 'kind:message': 4 });
    expect(counts).not.toHaveProperty('total:eventsMissingUser');
    expect(users).toMatchObject({ all: 2, 'total:payments': 2, 'payers:XTR': 1, 'payers:USD': 1 });
  });

  test('are the same sum in Telegram’s units and in major units', async () => {
    const sums = [
      ['XTR', 150, 150],
      ['USD', 1_999, 19.99],
      ['JPY', 500, 500],
      ['BHD', 1_005, 1.005],
      ['IRR', 4_200_000, 42_000],
      ['MGA', 4_500, 4_500],
    ] as const;
    const [telegram, own] = [await addBot(context.app), await addBot(context.app)];
    await telegram.updates(sums.map(([currency, total]) => paymentUpdate(1, currency, total)));
    await own.events(
      sums.map(([currency, , amount], id) => ({ id, user: 1, amount, currency: currency.toLowerCase() })),
    );
    expect(await money(telegram)).toEqual(await money(own));
    expect(await money(own)).toMatchObject({ 'revenue:USD': 1_999, 'revenue:BHD': 1_005, 'revenue:MGA': 450_000 });
  });

  test('are a channel’s by fromChannel or by a credit, and neither is a start', async () => {
    const bot = await addBot(context.app);
    const credit = { id: 'credit:1', user: 2, fromChannel: 'a:b', credit: { currency: 'XTR', total: 70 } };
    await bot.events([{ id: 1, user: 1, amount: 30, currency: 'XTR', fromChannel: 'a:b' }, credit, credit]);
    const { counts, users } = await saved(bot);
    expect(only(/^channel/, counts)).toEqual({
      'channelRevenue:XTR:a:b': 100,
      'channelPayments:XTR:a:b': 2,
      'channelPayers:a:b': 2,
    });
    expect(counts).toMatchObject({ 'total:events': 1, 'total:payments': 1, 'revenue:XTR': 30 });
    expect(counts).not.toHaveProperty('total:duplicates');
    expect(users).toMatchObject({ all: 1, 'total:payments': 1, 'channelPayers:a:b': 2 });
  });

  test('of nothing, or by nobody, are payments too', async () => {
    const bot = await addBot(context.app);
    await bot.events([
      { id: 1, user: 1, amount: 0, currency: 'EUR' },
      { id: 2, amount: 5, currency: 'XTR' },
    ]);
    const { counts, users } = await saved(bot);
    expect(only(/^(revenue|payments):/, counts)).toEqual({ 'payments:EUR': 1, 'payments:XTR': 1, 'revenue:XTR': 5 });
    expect(only(MONEY, users)).toEqual({ 'total:payments': 1, 'payers:EUR': 1 });
  });

  test('add up exactly as far as a number is exact, and stop there', async () => {
    const bot = await addBot(context.app);
    const total = 9_999_999_999_999;
    const batch = (first: number, length: number) =>
      Array.from({ length }, (_, index) => ({ id: first + index, payment: { currency: 'XTR', total } }));
    await bot.events(batch(0, 899));
    expect((await money(bot))['revenue:XTR']).toBe(8_989_999_999_999_101);
    await context.redis?.flushall();
    await bot.events(batch(899, 1));
    expect((await money(bot))['revenue:XTR']).toBe(8_999_999_999_999_100);
    await bot.events(batch(1_000, 1_000));
    expect(await money(bot)).toMatchObject({ 'revenue:XTR': MAX_COUNT, 'payments:XTR': 1_900 });
  });

  test('keep their currency and their place in the totals beyond every cap', async () => {
    const bot = await addBot(context.app);
    const currencies = Array.from({ length: NAME_CAPS.payers + 5 }, (_, index) => `Q${code(index).slice(1)}`);
    const events = currencies.flatMap((currency, index) =>
      Array.from({ length: 60 }, (_, channel) => ({
        id: `${currency} ${channel}`,
        user: channel,
        payment: { currency, total: index + 1 },
        fromChannel: `channel ${channel}`,
      })),
    );
    for (const batch of chunksOf(events, 400)) await bot.events(batch);
    const { counts, users } = await saved(bot);
    const added = (fields: string) => sum(Object.values(only(new RegExp(fields), counts)), (count) => count);
    currencies.forEach((currency, index) => {
      expect([added(`^revenue:${currency}`), added(`^channelRevenue:${currency}:`)]).toEqual([
        60 * (index + 1),
        60 * (index + 1),
      ]);
      expect([added(`^payments:${currency}`), added(`^channelPayments:${currency}:`)]).toEqual([60, 60]);
    });
    expect(Object.keys(only(/^channelRevenue:...:channel/, counts))).toHaveLength(NAME_CAPS.channelRevenue);
    expect(Object.keys(only(/^payers:/, users))).toHaveLength(NAME_CAPS.payers + 1);
    expect(users['channelPayers:other']).toBe(60 - NAME_CAPS.channelPayers);
  });

  test('in every possible currency are saved and come back', async () => {
    const bot = await addBot(context.app);
    const events = Array.from({ length: 26 ** 3 }, (_, id) => ({ updateId: id, amount: 1, currency: code(id) }));
    for (const batch of chunksOf(events, 1_000)) await bot.events(batch);
    await saved(bot);
    await context.redis?.flushall();
    expect(Object.keys(only(/^revenue:/, await money(bot)))).toHaveLength(events.length);
  });

  test('that cannot be read are rejected with the cause, and count when sent again rightly', async () => {
    const bot = await addBot(context.app);
    const { rejected } = await bot.events([{ id: 1, amount: 5 }]);
    expect(rejected).toEqual([{ index: 0, code: 'malformed', reason: 'currency is required with amount.' }]);
    expect(await bot.events({ id: 1, amount: 5, currency: 'XTR' })).toMatchObject({ accepted: 1 });
    expect(await money(bot)).toMatchObject({ 'revenue:XTR': 5 });
  });

  describe('of a bot that counted before there were any', () => {
    /** Its saved history is as such a version left it: two events yesterday and one today. */
    async function addOldBot() {
      const bot = await addBot(context.app, { measureAudience: true });
      const insert = `INSERT INTO "BotCount" ("botId", "facet", "day", "name", "count") VALUES (?, 'total', ?, 'events', ?)`;
      await context.app.db.transaction(async (sql) => {
        await sql.run(insert, [bot.id, TODAY - 1, 2]);
        await sql.run(insert, [bot.id, TODAY, 1]);
      });
      return bot;
    }

    test('are known to be incomplete on its earlier days and on the day of the upgrade', async () => {
      const bot = await addOldBot();
      await bot.updates([message(1), message(1, { at: NOW + DAY }), message(1, { at: NOW - 5 * DAY })]);
      await saved(bot);
      const unmeasured = (from: number) => listUnmeasuredDays(context.app.db, bot.id, { from, to: TODAY + 9 });
      expect(await unmeasured(TODAY - 9)).toEqual([TODAY - 1, TODAY]);
      expect(await unmeasured(TODAY + 1)).toEqual([]);
    });

    test('do not cost it the events whose fields of the same names mean something else', async () => {
      const bot = await addOldBot();
      const receipt = await bot.events([
        { id: 1, user: 1, amount: 3 },
        { id: 2, user: 2, amount: '9.99', currency: 'USD', payment: 'card' },
        { id: 3, user: 3, language: 'English', chat: 12_345, premium: true, amount: 2, currency: 'XTR' },
        { user: 4, amount: 3 },
      ]);
      expect(receipt).toMatchObject({
        accepted: 3,
        ignored: [{ index: 0, reason: 'currency is required with amount.' }, { index: 1 }, { index: 2 }],
        rejected: [{ index: 3, reason: 'id is required.' }],
      });
      const { counts, users } = await saved(bot);
      expect(only(/^(revenue|language|chat|premium)/, counts)).toEqual({ 'revenue:XTR': 2, 'premium:yes': 1 });
      expect(users.all).toBe(3);
    });
  });
});
