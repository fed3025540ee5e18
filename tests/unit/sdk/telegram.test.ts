import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { footfall, type FootfallOptions, type FootfallProblem } from '@/sdk/src/telegram';
import { callbackUpdate, LIBRARIES, messageUpdate } from '@/tests/support/bot-libraries';

const CONNECTION = { url: 'http://footfall.test/', botId: 'shop', key: 'key' };
const NOW = 1_741_600_000;
const accept = async () => Response.json({ accepted: 1, duplicates: 0, rejected: [] });
const hang = (init: RequestInit) =>
  new Promise<Response>((_, reject) => init.signal!.addEventListener('abort', () => reject(init.signal!.reason)));

/** The middleware before a stand-in for the network, whose `answer` a test may replace. */
function setUp(options: Partial<FootfallOptions> = {}) {
  const network = { answer: accept as (init: RequestInit) => Promise<Response>, batches: [] as object[][] };
  const problems: FootfallProblem[] = [];
  const middleware = footfall({
    ...CONNECTION,
    onError: (problem) => problems.push(problem),
    fetch(_, init) {
      if (init!.body) network.batches.push(JSON.parse(init!.body as string));
      return network.answer(init!);
    },
    ...options,
  });
  let id = 0;
  const feed = (count: number) => {
    for (let fed = 0; fed < count; fed++) void middleware({ update: callbackUpdate(id++, 7) }, async () => {});
  };
  return { middleware, network, problems, feed, sizes: () => network.batches.map((batch) => batch.length) };
}

beforeEach(() => void vi.useFakeTimers({ now: NOW * 1_000 }));
afterEach(() => void vi.useRealTimers().restoreAllMocks());

describe.each(Object.entries(LIBRARIES))('in %s', (_, createBot) => {
  it('lets the bot work while Footfall never answers and onError throws', async () => {
    const { middleware, network } = setUp({ maxQueue: 1, onError: () => Promise.reject(new Error('careless')) });
    network.answer = hang;
    const handler = vi.fn();
    const handleUpdate = createBot(middleware, handler);
    for (const id of [1, 2, 3, -1]) {
      await handleUpdate(messageUpdate(id, 7, NOW));
      await vi.advanceTimersByTimeAsync(6_000);
    }
    expect(handler).toHaveBeenCalledTimes(4);
  });

  it('counts an update whose handler throws, and leaves the error to the bot', async () => {
    vi.spyOn(console, 'error').mockImplementation(() => {});
    const { middleware, sizes } = setUp();
    const handleUpdate = createBot(middleware, () => {
      throw new Error('a fault of the bot');
    });
    await expect(handleUpdate(messageUpdate(1, 7, NOW))).rejects.toThrow('a fault of the bot');
    // Telegraf's own error handler sets it.
    process.exitCode = undefined;
    await middleware.flush();
    expect(sizes()).toEqual([1]);
  });
});

describe('the queue', () => {
  it('gathers for a second, and sends full batches at once', async () => {
    const { feed, sizes } = setUp();
    feed(3);
    await vi.advanceTimersByTimeAsync(999);
    expect(sizes()).toEqual([]);
    await vi.advanceTimersByTimeAsync(1);
    feed(1_200);
    await vi.advanceTimersByTimeAsync(10);
    expect(sizes()).toEqual([3, 500, 500]);
    await vi.advanceTimersByTimeAsync(1_000);
    expect(sizes()).toEqual([3, 500, 500, 200]);
    expect(vi.getTimerCount()).toBe(0);
  });

  it.each([
    ['a 503', async () => Response.json({ error: { message: 'Redis is away.' } }, { status: 503 }), 'Redis is away.'],
    ['a wrong key', async () => new Response('', { status: 401 }), 'check `botId` and `key`'],
    ['a redirect', async () => new Response('', { status: 301 }), 'redirects'],
    ['another site’s 200', async () => new Response('<html>'), 'not a reply of Footfall'],
    ['no connection', () => Promise.reject(new Error('', { cause: { code: 'ECONNREFUSED' } })), 'ECONNREFUSED'],
    ['no answer', hang, 'no answer in time'],
  ])('backs off after %s, and later sends the time it saw the update', async (_, answer, cause) => {
    const { feed, network, problems } = setUp();
    network.answer = answer;
    feed(1);
    await vi.advanceTimersByTimeAsync(120_000);
    expect(network.batches.length).toBeLessThan(12);
    expect(problems[0]).toEqual({ code: 'delivery', count: 1, message: expect.stringContaining(cause) });

    network.answer = accept;
    await vi.advanceTimersByTimeAsync(45_000);
    expect(network.batches.at(-1)).toEqual([{ updateId: 0, kind: 'callback_query', user: 7, at: NOW }]);
    expect(vi.getTimerCount()).toBe(0);
  });

  it('sends a batch only once more when asked for the audience, and then backs off', async () => {
    const { feed, network, problems, sizes } = setUp();
    network.answer = async () => new Response('', { status: 428 });
    feed(1);
    await vi.advanceTimersByTimeAsync(1_100);
    expect(sizes()).toEqual([1, 1]);
    expect(problems).toMatchObject([{ code: 'delivery', count: 1 }]);
  });

  it('gives up a batch that can never be taken, and goes on', async () => {
    const { middleware, feed, network, problems, sizes } = setUp();
    network.answer = async () => new Response('', { status: 413 });
    feed(2);
    await middleware.flush();
    network.answer = accept;
    feed(1);
    await middleware.flush();
    expect(sizes()).toEqual([2, 1]);
    expect(problems).toMatchObject([{ code: 'rejected', count: 2 }]);
  });

  it('ends a flush at its deadline and keeps the updates', async () => {
    const { middleware, feed, network } = setUp();
    network.answer = hang;
    feed(1);
    const flushed = middleware.flush(2_000);
    await vi.advanceTimersByTimeAsync(2_000);
    expect(await flushed).toBe(false);

    network.answer = accept;
    const again = middleware.flush(20_000);
    await vi.advanceTimersByTimeAsync(9_000);
    expect(await again).toBe(true);
  });

  it('takes over from an attempt that the runtime abandoned, even if that wakes up later', async () => {
    const { middleware, feed, network, sizes } = setUp();
    let wake: (reply: Promise<Response>) => void;
    network.answer = () => new Promise((resolve) => (wake = resolve));
    feed(1);
    await vi.advanceTimersByTimeAsync(1_000);
    vi.clearAllTimers();
    vi.setSystemTime(Date.now() + 60_000);

    network.answer = accept;
    feed(1);
    expect(await middleware.flush()).toBe(true);
    feed(3);
    wake!(accept());
    await vi.advanceTimersByTimeAsync(1_000);
    expect(sizes()).toEqual([1, 2, 3]);
  });

  it('flushes what came during a request too', async () => {
    const { middleware, feed, sizes } = setUp();
    feed(1);
    const first = middleware.flush();
    feed(2);
    const both = Promise.all([first, middleware.flush()]);
    await vi.advanceTimersByTimeAsync(5);
    expect(await both).toEqual([true, true]);
    expect(sizes()).toEqual([1, 2]);
  });

  it('tells of drops that came during the last request', async () => {
    const { middleware, feed, network, problems } = setUp({ maxQueue: 2 });
    feed(2);
    const flushed = middleware.flush();
    feed(3);
    await vi.advanceTimersByTimeAsync(5);
    expect(await flushed).toBe(true);
    expect(network.batches[1]).toEqual([{ id: expect.any(String), dropped: 3 }]);
    expect(problems).toMatchObject([{ code: 'dropped', count: 3 }]);
  });

  it('warns on the console once a minute by default', async () => {
    const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
    const { feed, network } = setUp({ onError: undefined });
    network.answer = async () => new Response('', { status: 502 });
    feed(1);
    await vi.advanceTimersByTimeAsync(60_000);
    expect(warn.mock.calls).toEqual([[expect.stringMatching(/^footfall: .*502/)]]);
  });
});

it.each([
  [{ url: 'stats.example.com' }, '`url`'],
  [{ botId: 'a b' }, '`botId`'],
  [{ key: undefined }, '`key` must'],
  [{ key: '123456:ABC' }, 'Telegram token'],
  [{ secret: '' }, '`secret`'],
  [{ maxQueue: 0 }, '`maxQueue`'],
  [{ flushIntervalMs: NaN }, '`flushIntervalMs`'],
])('refuses the options %o at once', (wrong, message) => {
  expect(() => footfall({ ...CONNECTION, ...wrong })).toThrow(message);
});

describe('track', () => {
  const ctx = { update: callbackUpdate(5, 7) };
  const event = { id: 'track:5:checkout', kind: 'checkout', user: 7, at: NOW, tracked: true };
  const broken = {
    get amount(): number {
      throw new Error('a fault of the bot');
    },
  };

  it.each([
    ['no context', ['checkout'], 'context first', []],
    ['nothing at all', [], 'context first', []],
    ['an unreadable update', [{ update: {} }, 'checkout'], 'update_id', []],
    ['no name', [ctx], 'the name', []],
    ['options that throw', [ctx, 'checkout', broken], 'a fault of the bot', []],
    ['a bare amount', [ctx, 'checkout', 4.99], 'the options are', [event]],
    ['other properties', [ctx, 'checkout', { email: 'a@example.com' }], 'the options are', [event]],
    ['an amount that is no number', [ctx, 'checkout', { amount: NaN, currency: 'USD' }], '`amount`', [event]],
  ])('explains %s, and does not throw', async (_, call, explanation, sent) => {
    const { middleware, network, problems } = setUp();
    Reflect.apply(middleware.track, undefined, call);
    await middleware.flush();
    expect(problems).toEqual([{ code: 'rejected', count: 1, message: expect.stringContaining(explanation) }]);
    expect(network.batches.flat()).toEqual(sent);
  });

  it('is dropped and reported like an update when the queue is full', async () => {
    const { middleware, feed, problems } = setUp({ maxQueue: 1 });
    feed(1);
    middleware.track(ctx, 'checkout');
    await middleware.flush();
    expect(problems).toMatchObject([{ code: 'dropped', count: 1 }]);
  });
});
