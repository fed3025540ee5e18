import { describe, expect, test } from 'vitest';
import { nextWeekReturnByChannel } from '@/lib/bots/queries/next-week';
import { readBot } from '@/lib/bots/queries/reader';
import { addIncidents } from '@/lib/bots/store/sql/incidents';
import { readDayUnions } from '@/lib/bots/store/sql/sketch-unions';
import { estimate } from '@/lib/bots/store/sketch/registers';
import { addBot, BOT_STORES, botClient, DAY, message, messages, NOW, useBotApp } from '@/tests/support/bots';

/** Day 0 is Monday, 10 March, and today. */
const TODAY = Math.floor(NOW / DAY);
const on = (day: number, text = 'hello') => ({ at: NOW + day * DAY, text });
const channelRules = [{ match: 'prefix', payload: 'src_' }];
const exactly = (share: number) => ({ share, margin: 0 });

describe.each(BOT_STORES)('cohorts, on $store with $database', (stores) => {
  const context = useBotApp(stores);
  const cohorts = (bot, query = '') => context.app.api.get(`${bot.path}/cohorts?${query}`);
  const markDay = (bot, kind, day: number) =>
    context.app.db.transaction((sql) => addIncidents(sql, bot.id, kind, [TODAY + day]));
  async function nextWeek(bot, from: number, to: number, names: string[]) {
    const { scope } = await readBot(context.app.runtime.bots, bot.id);
    return Object.fromEntries(await nextWeekReturnByChannel(scope, { from: TODAY + from, to: TODAY + to }, names));
  }

  async function addFiveWeeks() {
    const bot = await addBot(context.app, { channelRules });
    await bot.updates([
      ...messages(1, 10, on(-35)),
      ...messages(1, 5, on(-22)),
      ...[1, 11, 12, 13].map((user) => message(user, on(-21, '/start src_good'))),
      ...messages(14, 15, on(-15, '/start src_poor')),
      ...[1, 11, 12].map((user) => message(user, on(-10))),
      message(11, on(-1)),
      message(16, on(-1, '/start src_late')),
      message(12, on(0)),
    ]);
    return bot;
  }

  test('each week’s new users are followed up to the running week', async () => {
    const { rows, overall } = await cohorts(await addFiveWeeks());
    expect(rows.map(({ week, users, isEarly, partial }) => [week, users, isEarly, partial])).toEqual([
      ['2025-02-03', 10, true, undefined],
      ['2025-02-10', 0, true, undefined],
      ['2025-02-17', 5, false, undefined],
      ['2025-02-24', 0, false, undefined],
      ['2025-03-03', 1, false, undefined],
      ['2025-03-10', 0, false, 'unfinished'],
    ]);
    expect(rows[0].returned.map(({ share }) => share)).toEqual([0.5, 0.1, 0.1, 0, 0]);
    expect(rows[1].returned[0]).toEqual({ share: null, margin: null, missing: 'too_few' });
    expect(rows[2].returned).toEqual([exactly(0.4), exactly(0.2), { ...exactly(0.2), partial: 'unfinished' }]);
    expect(overall).toEqual([exactly(0.4), exactly(0.2)]);
  });

  test('a channel’s cohort has all who started from it, and a range chooses whole weeks', async () => {
    const bot = await addFiveWeeks();
    expect((await cohorts(bot, 'channel=good&from=2025-02-20&to=2025-02-20')).rows).toMatchObject([
      { week: '2025-02-17', users: 4, returned: [exactly(0.75), exactly(0.25), exactly(0.25)] },
    ]);
    expect((await cohorts(bot, 'channel=poor')).overall).toEqual([exactly(0), exactly(0)]);
    expect((await cohorts(bot, 'channel=unknown')).rows).toEqual([]);
    expect((await cohorts(bot, 'from=2025-03-11&to=2025-04-01')).rows).toEqual([]);
    expect((await cohorts(bot, 'from=2006-01-01')).from).toBe('2024-03-11');

    const [header, row] = (await cohorts(bot, 'channel=good&format=csv')).trim().split('\r\n');
    expect(header).toContain('isEarly,week1.share,week1.margin,week1.missing,week1.partial,week2.share');
    expect(row).toBe('2025-02-17,4,0,,,false,0.75,0,,,0.25,0,,,0.25,0,,unfinished');
  });

  test('channels stand side by side, and a recent range takes the last week that can be told', async () => {
    const bot = await addFiveWeeks();
    expect(await nextWeek(bot, -29, 0, ['good', 'poor', 'late'])).toEqual({
      good: { ...exactly(0.75), weeks: ['2025-02-17'] },
      poor: { ...exactly(0), weeks: ['2025-02-17'] },
      late: { share: null, margin: null, missing: 'too_early', weeks: [] },
    });
    await bot.updates(message(11, on(-9, '/start src_good')));
    expect((await nextWeek(bot, 0, 0, ['good'])).good).toEqual({ ...exactly(1), weeks: ['2025-02-24'] });
  });

  test('weeks begin on Monday in the bot’s time zone', async () => {
    const bot = await addBot(context.app, { timeZone: 'Asia/Shanghai' });
    await bot.updates([...messages(1, 2, { at: '2025-03-02T15:59:00Z' }), message(1, { at: '2025-03-02T16:00:00Z' })]);
    expect((await cohorts(bot)).rows[0]).toMatchObject({ week: '2025-02-24', returned: [exactly(0.5), exactly(0)] });
  });

  test('a week that lost events is marked, and none is compared across a change of the secret', async () => {
    const bot = await addFiveWeeks();
    await markDay(bot, 'gap', -9);
    await markDay(bot, 'secret_changed', 0);
    const { rows, overall } = await cohorts(bot, 'channel=good');
    const notMeasured = { share: null, margin: null, missing: 'not_measured' };
    expect(rows[0].returned).toEqual([{ ...exactly(0.75), partial: 'lost_data' }, exactly(0.25), notMeasured]);
    expect(overall).toEqual([notMeasured, exactly(0.25)]);
    expect((await nextWeek(bot, -29, 0, ['good'])).good.missing).toBe('not_measured');
  });

  test('a day on which all was refused is no day on which nobody came', async () => {
    const bot = await addFiveWeeks();
    context.app.setTime(NOW + 7 * DAY);
    await botClient(context.app, { id: bot.id, key: 'wrong' }).send('updates', message(11, on(7)));
    context.app.setTime(NOW + 14 * DAY);
    expect((await cohorts(bot, 'channel=good')).rows[0].returned[3]).toEqual({ ...exactly(0), partial: 'lost_data' });
  });

  test('a week with an expired day has no figures', async () => {
    const bot = await addFiveWeeks();
    await context.app.api.patch(bot.path, { retentionDays: 35 });
    context.app.setTime(NOW + 17 * DAY);
    const expired = { week: '2025-02-17', users: null, usersMissing: 'expired', returned: [] };
    expect((await cohorts(bot, 'from=2025-02-17')).rows[0]).toMatchObject(expired);
    expect((await cohorts(bot, 'channel=good')).rows).toMatchObject([expired]);
    expect((await cohorts(bot, 'channel=late')).rows[0].users).toBe(1);
    expect((await nextWeek(bot, -29, 0, ['good'])).good.missing).toBe('expired');
  });

  test('unions of more sketches than one statement reads are whole', async () => {
    const bot = await addBot(context.app);
    const names = ['a', 'B', 'a b', '广告', '_', 'Z', 'é', '1', 'aa'];
    const days = Array.from({ length: 30 }, (_, day) => -day);
    await bot.events(
      names.flatMap((channel) =>
        days.map((day) => ({ id: channel + day, user: `u${day}`, channel, at: (NOW + day * DAY) / 1000 })),
      ),
    );
    await bot.stats();
    const wanted = names.flatMap((name) =>
      [29, 4].map((back) => ({ field: `channel:${name}`, from: TODAY - back, to: TODAY })),
    );
    const unions = await readDayUnions(context.app.db, bot.id, wanted);
    expect(unions.map(estimate)).toEqual(names.flatMap(() => [30, 5]));
  });
});
