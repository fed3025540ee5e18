import { describe, expect, onTestFinished, test } from 'vitest';
import { messageUpdate } from '@/tests/support/bot-libraries';
import { addBot, NOW, useBotApp } from '@/tests/support/bots';
import { PYTHON, PYTHON_WITH_LIBRARY, runPython, serveApp, serveTelegram, startPython } from '@/tests/support/python';

const SECONDS = NOW / 1_000;
const context = useBotApp({ store: 'embedded' });

async function connect() {
  const bot = await addBot(context.app, { channelRules: [{ match: 'prefix', payload: 'src_' }] });
  const server = await serveApp(context.app);
  onTestFinished(server.close);
  const counted = async (facet: string) =>
    Object.fromEntries((await bot.rows(facet)).map(({ name, events }) => [name, events]));
  return { bot, server, counted, given: { url: server.url, botId: bot.id, key: bot.key } };
}

function command(updateId: number, user: number, text: string) {
  const entities = [{ type: 'bot_command', offset: 0, length: text.split(' ')[0]!.length }];
  return messageUpdate(updateId, user, SECONDS, text, { entities });
}

describe.skipIf(!PYTHON_WITH_LIBRARY)('footfall.py in python-telegram-bot', () => {
  test('counts what no handler takes, stops or fails on, and sends it when SIGTERM ends the polling', async () => {
    const { bot, server, counted, given } = await connect();
    const successful_payment = {
      currency: 'XTR',
      total_amount: 250,
      invoice_payload: 'private payload',
      telegram_payment_charge_id: 'private charge',
      provider_payment_charge_id: '',
    };
    const telegram = await serveTelegram([
      command(1, 11, '/start src_blog'),
      command(2, 12, '/start@another_bot src_ads'),
      messageUpdate(3, 13, SECONDS, 'private spam'),
      command(4, 14, '/fail'),
      command(5, 15, '/buy@test_bot'),
      messageUpdate(6, 15, SECONDS, undefined, { text: undefined, successful_payment }),
    ]);
    onTestFinished(telegram.close);

    const run = startPython('polling_bot', { ...given, telegram: telegram.baseUrl }, PYTHON_WITH_LIBRARY);
    await Promise.race([run, expect.poll(() => telegram.said, { timeout: 60_000 }).toEqual(['bought', 'paid'])]);
    expect(server.requests).toEqual([]);
    run.child.kill('SIGTERM');
    const { stdout, stderr } = await run;

    expect(stderr).not.toContain('footfall:');
    expect(JSON.parse(stdout).persistedUsers).not.toContain(11);
    expect(JSON.parse(stdout).persistedUsers).toContain(15);
    expect(await bot.stats()).toMatchObject({ users: 5, duplicates: 0 });
    expect(await counted('kind')).toEqual({ message: 6, checkout: 1, purchase: 1 });
    expect(await counted('command')).toEqual({ '/start': 1, '/fail': 1, '/buy': 1 });
    expect(await counted('channel')).toEqual({ blog: 1 });
    expect((await bot.get('revenue')).rows).toMatchObject([{ currency: 'XTR', amount: 250, payments: 1 }]);
    expect(server.requests.map(({ body }) => body).join()).not.toMatch(/private/i);
  });

  test('says what `attach` takes, when given a builder or a Bot', async () => {
    const program = `
import json
from footfall import Footfall
from telegram.ext import Application
builder = Application.builder().token("1:not-a-real-token")
messages = []
for wrong in (builder, builder.build().bot):
    try: Footfall("http://127.0.0.1", "my_bot", "key").attach(wrong)
    except ValueError as error: messages.append(str(error))
print(json.dumps(messages))`;
    const taught = expect.stringContaining("python-telegram-bot's Application, not a Bot");
    expect(await runPython(program, null, PYTHON_WITH_LIBRARY)).toEqual([taught, taught]);
  });
});

describe.skipIf(!PYTHON)('footfall.py in aiogram’s stand-in', () => {
  const inAiogram = (code: string) => `
import asyncio, copy, gc, json, sys
from aiogram_stand_in import Dispatcher, bot_named
from footfall import Footfall
given, problems = json.load(sys.stdin), []
counter = Footfall(given["url"], given["botId"], given["key"], on_error=problems.append)
def feed(handler):
    dispatcher = Dispatcher(handler)
    counter.attach(dispatcher)
    return [asyncio.run(dispatcher.feed_raw_update(bot_named("test_bot"), update)) for update in given["updates"]]
${code}
assert counter.flush(60)
print(json.dumps({"result": result, "problems": [problem.message for problem in problems]}))`;

  test('takes the username from the bot, and passes on the handler’s answer and its error', async () => {
    const { counted, given } = await connect();
    const updates = [command(1, 1, '/help@test_bot'), command(2, 2, '/start@another_bot')];
    const code = `
async def answer(message): return message.text
async def fail(message): raise KeyError("its own")
result = feed(answer)
try: feed(fail)
except KeyError as error: result.append(error.args[0])`;
    expect(await runPython(inAiogram(code), { ...given, updates })).toEqual({
      result: ['/help@test_bot', '/start@another_bot', 'its own'],
      problems: [],
    });
    expect(await counted('command')).toEqual({ '/help': 1 });
  });

  test('tracks a message for as long as the bot keeps it, and no copy of it', async () => {
    const { bot, given } = await connect();
    const updates = [messageUpdate(1, 1, SECONDS), messageUpdate(2, 2, SECONDS)];
    const code = `
kept = []
async def keep(message): kept.append(message)
feed(keep)
for event in [*kept, copy.copy(kept[0])]: counter.track(event, "later")
kept.clear()
gc.collect()
result = len(counter._facts_of_events)`;
    expect(await runPython(inAiogram(code), { ...given, updates })).toEqual({
      result: 0,
      problems: [expect.stringContaining('the very object that the handler was given')],
    });
    expect(await bot.rows('kind')).toContainEqual(expect.objectContaining({ name: 'later', events: 2, users: 2 }));
  });
});
