import { describe, expect, test } from 'vitest';
import { footfall, type FootfallProblem } from '@/sdk/src/telegram';
import { addBotFor, BOT_CASES, expectCounts, expectNothingHidden, type BotCase } from '@/tests/support/bot-cases';
import { LIBRARIES } from '@/tests/support/bot-libraries';
import { NOW, useBotApp } from '@/tests/support/bots';
import { HLL_SECRET } from '@/tests/support/fixed-secret';

const named = (cases: BotCase[]) => cases.map((botCase) => [botCase.name, botCase] as const);
const withoutTrack = BOT_CASES.filter(({ steps }) => !steps.some(({ track }) => track));

describe.each(['embedded', 'redis'])('the shared cases on %s', (store) => {
  const context = useBotApp({ store });

  test.each(named(withoutTrack))('the raw route: %s', async (_, botCase) => {
    const bot = await addBotFor(context.app, botCase);
    const updates = botCase.steps.map(({ update }) => update);
    for (let lost = 0; lost < (botCase.lostReplies ?? 0); lost++) await bot.updates(updates);
    const { rejected } = await bot.updates(updates);
    expect(rejected.map(() => 'rejected')).toEqual(botCase.problems ?? []);
    await expectCounts(bot, botCase);
  });

  // The library and the secret are independent of the store, so each store takes one pairing of the two.
  const secrets = store === 'redis' ? { grammY: HLL_SECRET } : { Telegraf: HLL_SECRET };

  describe.each(Object.entries(LIBRARIES))('in %s', (library, createBot) => {
    test.each(named(BOT_CASES))('%s', async (_, botCase) => {
      const bot = await addBotFor(context.app, botCase);
      const secret = secrets[library];
      const sent: string[] = [];
      const problems: FootfallProblem[] = [];
      let repliesToLose = botCase.lostReplies ?? 0;
      const counter = footfall({
        url: 'http://footfall.test',
        botId: bot.id,
        key: bot.key,
        secret,
        now: () => NOW,
        flushIntervalMs: 60_000,
        onError: (problem) => problems.push(problem),
        async fetch(url, init) {
          sent.push(String(init?.body));
          const reply = await context.app.fetch(String(url), init);
          if (init?.body && repliesToLose-- > 0) throw new Error('the reply was lost');
          return reply;
        },
      });

      for (const { update, track = [] } of botCase.steps) {
        await createBot(counter, (ctx) => {
          for (const { name, ...options } of track) counter.track(ctx, name, options);
        })(structuredClone(update));
      }
      expect(await counter.flush(60_000)).toBe(true);

      expect(problems.map(({ code }) => code).filter((code) => code !== 'delivery')).toEqual(botCase.problems ?? []);
      expectNothingHidden(sent.join() + JSON.stringify(problems), botCase);
      if (secret) expect(sent.join()).not.toContain('500000000');
      await expectCounts(bot, botCase);
    });
  });
});
