import { beforeAll, describe, expect, test } from 'vitest';
import { addBotFor, BOT_CASES, expectCounts, expectNothingHidden } from '@/tests/support/bot-cases';
import { NOW, useBotApp } from '@/tests/support/bots';
import { HLL_SECRET } from '@/tests/support/fixed-secret';
import { PYTHON, PYTHON_WITH_LIBRARY, runPython, serveApp, serveTelegram } from '@/tests/support/python';

/** The others are dumps, or damaged. Telegram sends none such, and a library would not parse them. */
const FROM_TELEGRAM = BOT_CASES.filter(({ steps }) => !/"from_user"|"date":"/.test(JSON.stringify(steps)));

const WAYS = [
  { title: 'dicts', way: 'dicts', python: PYTHON, cases: BOT_CASES },
  {
    title: 'dicts with a secret, on the oldest Python',
    way: 'dicts',
    python: PYTHON_WITH_LIBRARY,
    cases: BOT_CASES,
    secret: HLL_SECRET,
  },
  { title: 'aiogram’s stand-in', way: 'aiogram', python: PYTHON, cases: FROM_TELEGRAM, username: null },
  { title: 'python-telegram-bot', way: 'python-telegram-bot', python: PYTHON_WITH_LIBRARY, cases: FROM_TELEGRAM },
];

const context = useBotApp({ store: 'embedded' });

for (const { title, python, cases, ...options } of WAYS) {
  describe.skipIf(!python)(`the shared cases in footfall.py, from ${title}`, () => {
    let results: { bot; sent: string; flushed: boolean; problems: { code: string }[] }[];

    // One process for all cases, as starting Python takes longer than a case does.
    beforeAll(async () => {
      const bots = await Promise.all(cases.map((botCase) => addBotFor(context.app, botCase)));
      const toLose = new Map(
        bots.map(({ id }, index) => [`/api/v1/bots/${id}/events`, cases[index]!.lostReplies ?? 0]),
      );
      const server = await serveApp(context.app, async ({ path }, pass) => {
        const [reply, left] = [await pass(), toLose.get(path)];
        if (!left) return reply;
        toLose.set(path, left - 1);
        return 'lost';
      });
      const telegram = await serveTelegram();
      const given = {
        ...options,
        url: server.url,
        telegram: telegram.baseUrl,
        now: NOW / 1_000,
        cases: bots.map(({ id, key }, index) => ({ botId: id, key, steps: cases[index]!.steps })),
      };
      const told = await runPython('run_cases', given, python).finally(() =>
        Promise.all([server.close(), telegram.close()]),
      );
      results = bots.map((bot, index) => {
        const requests = server.requests.filter(({ path }) => path.includes(`/${bot.id}/`));
        return { bot, sent: requests.map(({ body }) => body).join(), ...told[index] };
      });
    });

    test.each(cases.map((botCase, index) => [botCase.name, botCase, index] as const))(
      '%s',
      async (_, botCase, index) => {
        const { bot, sent, flushed, problems } = results[index]!;
        expect(flushed).toBe(true);
        expect(problems.map(({ code }) => code).filter((code) => code !== 'delivery')).toEqual(botCase.problems ?? []);
        expectNothingHidden(sent + JSON.stringify(problems), botCase);
        if (options.secret) expect(sent).not.toContain('"user"');
        await expectCounts(bot, botCase);
      },
    );
  });
}
