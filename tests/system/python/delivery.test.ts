import { describe, expect, onTestFinished, test } from 'vitest';
import { addBot, NOW, useBotApp } from '@/tests/support/bots';
import { serveLocally } from '@/tests/support/local-server';
import { PYTHON, runPython, serveApp, startPython } from '@/tests/support/python';

const context = useBotApp({ store: 'embedded' });

/** A batch leaves only when it is full or flushed, unless a test says otherwise. */
const PRELUDE = `
import asyncio, json, os, sys, threading, urllib.request
from footfall import Footfall
given, problems = json.load(sys.stdin), []
def connect(**options):
    usual = dict(given, flush_interval=3600, on_error=problems.append, now=lambda: ${NOW / 1_000})
    return Footfall(**{**usual, **options})
def update(number, text="hello"):
    sender = {"id": number, "language_code": "en"}
    return {"update_id": number, "message": {"from": sender, "chat": {"type": "private"}, "text": text}}
def signal(name):
    urllib.request.urlopen(given["url"] + "/" + name).close()
def tell(result=None):
    print(json.dumps({"result": result, "problems": [problem._asdict() for problem in problems]}))
`;

async function setUp(intercept?: Parameters<typeof serveApp>[1]) {
  const bot = await addBot(context.app, { channelRules: [{ match: 'prefix', payload: 'src_' }] });
  const server = await serveApp(context.app, intercept);
  onTestFinished(server.close);
  const given = { url: server.url, bot_id: bot.id, key: bot.key };
  const posts = () => server.requests.filter(({ path }) => path.endsWith('/events'));
  return {
    bot,
    posts,
    batches: () => posts().map(({ body }) => JSON.parse(body)),
    start: (code: string) => startPython(PRELUDE + code, given),
    run: (code: string) => runPython(PRELUDE + code, given),
  };
}

const COUNT_ONE = `
counter = connect()
counter.count(update(1, "/start src_blog"))
tell(counter.flush(60))`;

describe.skipIf(!PYTHON)('footfall.py', () => {
  test('sends batches of 500 from several threads, under its own User-Agent', async () => {
    const { bot, run, posts, batches } = await setUp();
    const told = await run(`
counter = connect()
def count(first):
    for number in range(first, first + 300): counter.count(update(number))
threads = [threading.Thread(target=count, args=(first,)) for first in range(0, 1200, 300)]
for thread in threads: thread.start()
for thread in threads: thread.join()
tell(counter.flush(60))`);
    expect(told).toEqual({ result: true, problems: [] });
    expect(batches().map((batch) => batch.length)).toEqual([500, 500, 200]);
    expect(posts()[0]!.headers['user-agent']).toBe('footfall-python/1');
    expect(await bot.stats()).toMatchObject({ events: 1_200, duplicates: 0 });
  });

  test('sends and retries with no flush, also after its thread has ended', async () => {
    let failures = 2;
    const { bot, run } = await setUp(async (_, pass) => (failures-- > 0 ? new Response('', { status: 503 }) : pass()));
    const { problems } = await run(`
counter = connect(flush_interval=0)
for number in (1, 2):
    counter.count(update(number))
    for thread in set(threading.enumerate()) - {threading.current_thread()}: thread.join()
tell()
sys.stdout.flush()
os._exit(0)`);
    expect(problems).toMatchObject(Array(2).fill({ code: 'delivery', updates: 1 }));
    expect(await bot.stats()).toMatchObject({ events: 2 });
  });

  test('lets the bot and its event loop go on while Footfall does not answer', async () => {
    let [arrive, release] = [() => {}, () => {}];
    const arrived = new Promise<void>((resolve) => (arrive = resolve));
    const released = new Promise<void>((resolve) => (release = resolve));
    const { bot, run } = await setUp(async ({ path }, pass) => {
      if (path === '/arrived') await arrived;
      else if (path === '/release') release();
      else return (arrive(), released.then(pass));
      return new Response();
    });
    const told = await run(`
async def main():
    counter = connect()
    counter.count(update(1))
    flushing = asyncio.ensure_future(counter.flush_async(60))
    await asyncio.sleep(0)
    signal("arrived")
    counter.count(update(2))
    early = [flushing.done(), counter.flush(0)]
    signal("release")
    tell([*early, await flushing, await counter.flush_async(60)])
asyncio.run(main())`);
    expect(told).toEqual({ result: [false, false, true, true], problems: [] });
    expect(await bot.stats()).toMatchObject({ events: 2 });
  });

  test('counts updates and drops once where a reply is lost', async () => {
    let toLose = 1;
    const { bot, run } = await setUp(async (_, pass) => {
      const reply = await pass();
      return toLose-- > 0 ? 'lost' : reply;
    });
    const { result, problems } = await run(`
counter = connect(max_queue=3)
for number in range(10): counter.count(update(number))
tell(counter.flush(60))`);
    expect(result).toBe(true);
    expect(problems).toMatchObject([{ code: 'dropped', updates: 7 }, { code: 'delivery' }]);
    expect(await bot.stats()).toMatchObject({ events: 3, duplicates: 3, dropped: 7 });
  });

  test.each([
    [401, '', 'check `bot_id` and `key`'],
    [403, '<html>', 'this is not a reply of Footfall'],
    [200, '[]', 'this is not a reply of Footfall'],
    [428, '{}', 'answered 428'],
    [503, '{"error":{"message":"Redis is away."}}', 'Redis is away.'],
  ])('explains an answer of %i, and sends again', async (status, body, words) => {
    let failures = 2;
    const { bot, run } = await setUp(async ({ path }, pass) =>
      path.endsWith('/events') && failures-- > 0 ? new Response(body, { status }) : pass(),
    );
    const { problems } = await run(COUNT_ONE);
    expect(problems[0]).toMatchObject({ code: 'delivery', message: expect.stringContaining(words) });
    expect(await bot.stats()).toMatchObject({ events: 1 });
  });

  test('gives up a batch that Footfall will never take', async () => {
    const { run, posts } = await setUp(async ({ body }, pass) => (body ? new Response('', { status: 413 }) : pass()));
    expect((await run(COUNT_ONE)).problems).toMatchObject([{ code: 'rejected', updates: 1 }]);
    expect(posts()).toHaveLength(1);
  });

  test('follows no redirect, for the rules or for a batch', async () => {
    const elsewhere = await serveLocally({});
    onTestFinished(elsewhere.close);
    const redirected = new Set<string>();
    const { bot, run } = await setUp(async ({ path }, pass) => {
      if (redirected.has(path)) return pass();
      redirected.add(path);
      return Response.redirect(elsewhere.url, 302);
    });
    const advice = { message: expect.stringContaining('set `url` to the address it redirects to') };
    expect((await run(COUNT_ONE)).problems).toMatchObject([advice, advice]);
    expect(elsewhere.requested).toEqual([]);
    expect(await bot.stats()).toMatchObject({ events: 1 });
  });

  test('loses the channel and not the update behind a proxy that hides the rules', async () => {
    const { bot, run, posts } = await setUp(async ({ body }, pass) =>
      body ? pass() : new Response('', { status: 404 }),
    );
    expect(await run(COUNT_ONE)).toEqual({ result: true, problems: [] });
    expect(await bot.stats()).toMatchObject({ events: 1, unmatchedStarts: 1 });
    expect(posts()[0]!.body).not.toContain('blog');
  });

  test('follows the audience setting on and off', async () => {
    const { bot, run, posts } = await setUp(async ({ path }, pass) => {
      if (path.startsWith('/api/')) return pass();
      await context.app.api.patch(bot.path, { measureAudience: path === '/on' });
      return new Response();
    });
    await run(`
counter = connect()
for number, setting in enumerate(["off", "on", "on", "off", "off"]):
    signal(setting)
    counter.count(update(number))
    counter.flush(60)
tell()`);
    const sent = posts().map(({ headers, body }) => {
      const [{ updateId, language }] = JSON.parse(body);
      return [updateId, headers['footfall-audience'], language].filter((part) => part !== undefined).join(' ');
    });
    expect(sent).toEqual(['0 withheld', '1 withheld', '1 en', '2 en', '3 en', '4 withheld']);
    expect(await bot.stats()).toMatchObject({ events: 5, duplicates: 0 });
  });

  test('ends while Footfall is down, and logs each kind of problem once', async () => {
    const { start } = await setUp(async () => new Response('', { status: 503 }));
    const { stderr } = await start(`
counter = connect(on_error=None)
counter.count(update(1))
for _ in range(3): counter.count({})`);
    expect(stderr.match(/update_id must be/g)).toHaveLength(1);
    expect(stderr).toContain('footfall: The process ended with updates still waiting: 1.');
  });

  test('counts in a forked child, which leaves its parent’s updates to the parent', async () => {
    const { bot, start, batches } = await setUp();
    await start(`
counter = connect()
counter.count(update(1))
if os.fork() == 0:
    counter.count(update(2))
    os._exit(0 if counter.flush(60) else 1)
assert os.wait()[1] == 0 and counter.flush(60)`);
    expect(batches()).toMatchObject([[{ updateId: 2 }], [{ updateId: 1 }]]);
    expect(await bot.stats()).toMatchObject({ events: 2, duplicates: 0 });
  });

  test('takes Python’s own values, and no wrong one raises, is quoted or holds up the rest', async () => {
    const { bot, run } = await setUp();
    const { result, problems } = await run(`
from datetime import datetime
from decimal import Decimal
from enum import Enum
class Name(str, Enum): PURCHASE = "purchase"
class Broken:
    update_id = 1
    def to_dict(self): raise KeyError("private text")
def complain(problem):
    problems.append(problem)
    raise RuntimeError
counter = connect(on_error=complain)
for wrong in (None, "private text", Broken(), {"update_id": 2, "message": {"date": float("nan")}}):
    counter.count(wrong)
    counter.track(wrong, "checkout")
for number, amount in enumerate((float("inf"), Decimal("NaN"), True, 10**400, Decimal("4.99"))):
    counter.track(update(number), Name.PURCHASE, amount=amount, currency="USD")
counter.track(update(4), "purchase")
counter.count({"update_id": 3, "message": {"date": datetime(2025, 3, 9, 23, 59), "from_user": {"id": 1}}})
tell(counter.flush(float("inf")))`);
    expect(result).toBe(true);
    expect(problems).toMatchObject(Array(12).fill({ code: 'rejected' }));
    expect(JSON.stringify(problems)).not.toContain('private');
    expect(await bot.rows('kind')).toMatchObject([{ name: 'purchase', events: 5 }]);
    expect((await bot.get('revenue')).rows).toMatchObject([{ currency: 'USD', amount: 4.99, payments: 1 }]);
    expect(await bot.stats('2025-03-09')).toMatchObject({ events: 1, users: 1 });
  });

  test('names a wrong option, and does not repeat it', async () => {
    const wrong = {
      'url="stats.example.com"': '`url` must be',
      'url="https://name:private@example.com"': '`url` must be',
      'bot_id="my/bot"': '`bot_id` must be',
      'key=None': '`key` must be',
      'key="private\\n"': '`key` must be',
      'key="123:private"': 'looks like the Telegram token',
      'secret=""': '`secret` must be',
      'flush_interval=-1': '`flush_interval` must be',
      'max_queue=0': '`max_queue` must be',
      'on_error=asyncio.sleep': 'not async',
    };
    const { run } = await setUp();
    const { result } = await run(`
messages = []
for options in [${Object.keys(wrong).map((option) => `dict(${option})`)}]:
    try: connect(**options)
    except ValueError as error: messages.append(str(error))
tell(messages)`);
    expect(result).toEqual(Object.values(wrong).map((words) => expect.stringContaining(words)));
    expect(result.join()).not.toContain('private');
  });
});
