import { parse } from 'csv-parse/sync';
import { describe, expect, test } from 'vitest';
import { loadBotDashboard } from '@/lib/bots/dashboard/load-dashboard';
import { MAX_REPORTED_CHANNELS } from '@/lib/bots/model/channel-report';
import { NAME_CAPS } from '@/lib/bots/model/counters';
import { readBot } from '@/lib/bots/queries/reader';
import { addBot, BOT_STORES, DAY, messages, NOW, useBotApp } from '@/tests/support/bots';
import { nextId } from '@/tests/support/numbering';

const RANGE = ['2025-02-17', '2025-03-10'] as const;
const channelRules = [{ match: 'prefix', payload: 'src_' }];

const at = (date: string) => `2025-${date}T10:00:00Z`;
const starts = (first, last, channel, date) => messages(first, last, { at: at(date), text: `/start src_${channel}` });
const payment = (user, date, amount, more = {}) => ({
  id: `payment${nextId.update++}`,
  user,
  at: at(date),
  amount,
  currency: 'XTR',
  ...more,
});

/** Today is Monday 10 March. The numbers are small enough for the sketches to be exact. */
async function addAdvertisedBot(app) {
  const bot = await addBot(app, { channelRules });
  await bot.updates([
    ...messages(1, 2, { at: at('02-10') }),
    ...starts(20, 20, 'old', '02-10'),
    // Users 1 and 2 were known before the range, and 3 before this day of the week.
    ...messages(3, 3, { at: at('02-17') }),
    ...starts(1, 8, 'good', '02-19'),
    ...starts(8, 8, 'good', '02-20'),
    ...starts(8, 12, 'poor', '02-21'),
    ...messages(3, 6, { at: at('02-25') }),
    ...starts(13, 13, 'fresh', '03-09'),
  ]);
  await bot.events([
    payment(4, '02-26', 100, { fromChannel: 'good' }),
    payment(4, '02-27', 2.5, { fromChannel: 'good', currency: 'USD' }),
    payment(5, '02-26', 50),
    payment(20, '02-26', 30, { fromChannel: 'old' }),
  ]);
  for (const [channel, date, amount, currency] of [
    ['good', '2025-02-18', 60, 'XTR'],
    ['good', '2025-02-19', 20, 'XTR'],
    ['good', '2025-02-19', 1, 'USD'],
    ['good', '2025-02-16', 999, 'XTR'],
    ['poor', '2025-02-21', 200, 'XTR'],
    ['=unused', '2025-03-01', 7, 'XTR'],
  ]) {
    await app.api.post(`${bot.path}/costs`, { channel, date, amount, currency });
  }
  return bot;
}

const byName = ({ rows }) => Object.fromEntries(rows.map((row) => [row.name, row]));

describe.each(BOT_STORES)('the channel report with $store on $database', (stores) => {
  const context = useBotApp(stores);

  test('each channel has its people, its revenue and what they cost', async () => {
    const report = await (await addAdvertisedBot(context.app)).get('channel-report', ...RANGE);
    expect(report.rows.map(({ name }) => name)).toEqual(['good', 'poor', 'fresh', '=unused', 'old']);
    const rows = byName(report);
    expect(rows.good).toEqual({
      name: 'good',
      starts: 9,
      isPartial: false,
      ...{ users: 8, usersMargin: 0, newUsers: 5, newUsersMargin: 0, onlyStarted: 4, onlyStartedMargin: 0 },
      cameBack: { share: 0.5, margin: 0, weeks: ['2025-02-17'] },
      ...{ payers: 2, payersMargin: 0, payments: 2 },
      revenue: [
        { currency: 'USD', amount: 2.5 },
        { currency: 'XTR', amount: 100 },
      ],
      cost: [
        { currency: 'USD', amount: 1 },
        { currency: 'XTR', amount: 80 },
      ],
      costPerUser: [
        { currency: 'USD', amount: 0.125, margin: 0 },
        { currency: 'XTR', amount: 10, margin: 0 },
      ],
      costPerPayer: [
        { currency: 'USD', amount: 0.5, margin: 0 },
        { currency: 'XTR', amount: 40, margin: 0 },
      ],
    });
    expect(rows.poor).toMatchObject({ users: 5, newUsers: 4, onlyStarted: 5, cameBack: { share: 0 }, payers: 0 });
    expect(rows.poor).toMatchObject({ costPerPayer: null, costPerPayerMissing: 'nobody' });
    expect(rows.fresh).toMatchObject({ cameBack: { share: null, missing: 'too_early' }, cost: [], costPerUser: [] });
    expect(rows['=unused']).toMatchObject({ starts: 0, users: 0, costPerUser: null, costPerUserMissing: 'nobody' });
    expect(rows.old).toMatchObject({ starts: 0, users: 0, payers: 1, revenue: [{ currency: 'XTR', amount: 30 }] });
    expect(report).toMatchObject({ payments: 4, totalRows: 5 });
    expect(report.revenue).toEqual([
      { currency: 'USD', amount: 2.5, withChannel: 2.5 },
      { currency: 'XTR', amount: 180, withChannel: 130 },
    ]);
  });

  test('once the sketches have expired the exact sums stay, and nothing is divided', async () => {
    const bot = await addAdvertisedBot(context.app);
    await bot.stats();
    context.app.setTime(NOW + 75 * DAY);
    const { good, fresh } = byName(await bot.get('channel-report', ...RANGE));
    expect(good).toMatchObject({ starts: 9, users: null, usersMissing: 'expired', newUsersMissing: 'expired' });
    expect(good).toMatchObject({ payers: null, costPerUser: null, costPerPayerMissing: 'expired' });
    expect([good.cost.length, good.revenue.length]).toEqual([2, 2]);
    expect(fresh).toMatchObject({ users: 1, newUsers: 1, payers: null, payersMissing: 'expired' });
    const [oneDay] = (await bot.get('channel-report', '2025-02-19')).rows;
    expect(oneDay).toMatchObject({ users: 8, costPerUser: [{ amount: 0.125 }, { amount: 2.5 }] });
  });
});

describe('the channel report', () => {
  const context = useBotApp({ store: 'embedded' });
  const query = `from=${RANGE[0]}&to=${RANGE[1]}`;

  async function sharedText(bot, settings, route) {
    const share = (await context.app.api.post(`${bot.path}/shares`, settings)).url.split('/').at(-1);
    return (await context.app.fetch(`/api/v1${bot.path}/${route}&${query}&share=${share}`)).text();
  }

  test('one channel can be asked for, whether or not anything is known of it', async () => {
    const bot = await addAdvertisedBot(context.app);
    const ask = (name) =>
      context.app.api.send('GET', `${bot.path}/channel-report?${query}&channel=${encodeURIComponent(name)}`);
    expect((await ask('good')).body.rows).toEqual([byName(await bot.get('channel-report', ...RANGE)).good]);
    for (const name of ['nobody', '__proto__', `'; --%_`, '广告 😀']) {
      expect((await ask(name)).body.rows).toMatchObject([{ name, starts: 0, users: 0, payers: 0 }]);
    }
    for (const name of ['\ntotal:payments', 'x'.repeat(65)]) expect((await ask(name)).status).toBe(400);
  });

  test('days that an early version counted have no payers, and not 0', async () => {
    const bot = await addAdvertisedBot(context.app);
    await context.app.runtime.db.transaction((sql) =>
      sql.run(`DELETE FROM "BotCount" WHERE "botId" = ? AND "name" = 'detailedEvents'`, [bot.id]),
    );
    const { good } = byName(await bot.get('channel-report', ...RANGE));
    expect(good).toMatchObject({ users: 8, newUsers: 5, payers: null, onlyStarted: null, costPerPayer: null });
    expect([good.payersMissing, good.onlyStartedMissing, good.costPerPayerMissing]).toEqual(
      Array(3).fill('not_measured'),
    );
  });

  test('the CSV gives each currency its own columns', async () => {
    const text = await sharedText(
      await addAdvertisedBot(context.app),
      { showRevenue: true },
      'channel-report?format=csv',
    );
    const rows = byName({ rows: parse(text, { bom: true, columns: true }) });
    expect(rows.good).toMatchObject({ users: '8', 'cameBack.share': '0.5', 'cost.USD': '1', 'cost.XTR': '80' });
    expect(rows.good).toMatchObject({ 'costPerPayer.XTR': '40', 'costPerPayerMargin.XTR': '0', 'revenue.XTR': '100' });
    expect(rows.poor).toMatchObject({ 'cost.USD': '', 'costPerPayer.XTR': '' });
    expect(rows["'=unused"]).toMatchObject({ 'cost.XTR': '7' });
  });

  test('a share link without revenue learns of no cost, nor of a channel that has only one', async () => {
    const bot = await addAdvertisedBot(context.app);
    for (const route of ['channel-report', 'costs']) {
      for (const format of ['json', 'csv']) {
        expect(await sharedText(bot, { showRevenue: true }, `${route}?format=${format}`)).toMatch(
          /XTR[^]*unused|unused[^]*XTR/,
        );
        expect(await sharedText(bot, {}, `${route}?format=${format}`)).not.toMatch(/XTR|USD|unused|cost|revenue/i);
      }
    }
    const report = JSON.parse(await sharedText(bot, {}, 'channel-report?'));
    expect([report.totalRows, byName(report).good.payers]).toEqual([4, 2]);
  });

  test('of too many channels, those with a cost are kept', async () => {
    const bot = await addBot(context.app, { channelRules });
    const days = ['03-01', '03-02', '03-03', '03-04', '03-05'];
    await bot.updates(
      days.flatMap((day) => Array.from({ length: 45 }, (_, index) => starts(1, 1, `${day}_${index}`, day)).flat()),
    );
    await context.app.api.post(`${bot.path}/costs`, { channel: 'ad', date: '2025-03-01', amount: 1, currency: 'USD' });
    const { rows, totalRows } = await bot.get('channel-report', ...RANGE);
    expect([rows.length, totalRows, rows.at(-1).name]).toEqual([MAX_REPORTED_CHANNELS, 226, 'ad']);

    // That the quiet channel is listed at all would tell of its cost.
    await context.app.api.post(`${bot.path}/costs`, {
      channel: '03-05_9',
      date: '2025-03-01',
      amount: 1,
      currency: 'USD',
    });
    expect(byName(await bot.get('channel-report', ...RANGE))).toHaveProperty(['03-05_9']);
    const shared = JSON.parse(await sharedText(bot, {}, 'channel-report?'));
    expect([shared.rows.length, shared.totalRows]).toEqual([MAX_REPORTED_CHANNELS, 225]);
    expect(byName(shared)).not.toHaveProperty(['03-05_9']);

    const { bots } = context.app.runtime;
    const view = { path: '/', params: { from: RANGE[0], to: RANGE[1] } };
    const visit = { bot: (await readBot(bots, bot.id)).bot, view, canManage: false, hidesMoney: true };
    const page = await loadBotDashboard(bots, visit);
    expect(Object.keys(byName(page.channels))).toEqual(Object.keys(byName(shared)));
  });

  test('an ad that a day’s cap sent to "other" is not said to have brought nobody', async () => {
    const bot = await addBot(context.app, { channelRules });
    const crowd = Array.from({ length: NAME_CAPS.channel }, (_, index) => `c${index}`);
    await bot.updates([
      ...starts(1, 2, 'early', '03-01'),
      ...[...crowd, 'early', 'late'].flatMap((name, index) => starts(10 + index, 10 + index, name, '03-02')),
    ]);
    await bot.events(
      [...crowd.slice(1), 'early', 'c0'].map((fromChannel, index) => payment(100 + index, '03-03', 5, { fromChannel })),
    );
    for (const channel of ['late', 'c0']) {
      await context.app.api.post(`${bot.path}/costs`, { channel, date: '2025-03-02', amount: 10, currency: 'XTR' });
    }
    const { early, late, c0, c1, other } = byName(await bot.get('channel-report', ...RANGE));
    expect(late).toMatchObject({ isPartial: true, users: null, newUsers: null, payers: null, costPerUser: null });
    expect([late.usersMissing, late.costPerUserMissing, late.costPerPayerMissing]).toEqual(
      Array(3).fill('not_measured'),
    );
    expect(early).toMatchObject({ isPartial: true, starts: 2, users: 2 });
    expect(c0).toMatchObject({ isPartial: false, users: 1, payments: 1, costPerPayerMissing: 'not_measured' });
    expect(c1).toMatchObject({ isPartial: false, users: 1, payers: 1 });
    expect(other).toMatchObject({ isPartial: false, users: 2 });
  });

  test.each(['channel-report', 'cohorts', 'revenue', 'stats'])('%s refuses a range in the year 0', async (route) => {
    const bot = await addBot(context.app);
    const { status, body } = await context.app.api.send('GET', `${bot.path}/${route}?to=0000-01-01`);
    expect([status, body.error.message]).toEqual([400, 'from: must not be before the year 1900.']);
  });
});
