/** Middleware for grammY and Telegraf that counts a bot's updates in Footfall. */
import { addresseeOf, readUpdate, type UpdateFacts } from './read-update';
import { createClient, type DropReport, type WaitingItem } from './telegram-client';
import { describeFailure, harmless, warnSparingly, type FootfallProblem } from './telegram-problems';
import { createQueue } from './telegram-queue';
import { readTrack, type TrackOptions } from './telegram-track';

export type { FootfallProblem, TrackOptions };

export interface FootfallOptions {
  /** The address of your Footfall, such as `https://stats.example.com`. */
  url: string;
  /** The bot's id in Footfall. */
  botId: string;
  /** The key that Footfall showed when the bot was added. Not the bot's Telegram token. Throws if it is undefined. */
  key: string | undefined;
  /** The instance's `HLL_SECRET`. With it, pseudonyms are made here and no Telegram id leaves the bot. */
  secret?: string;
  /** How long updates are gathered into a batch. Default: 1,000. */
  flushIntervalMs?: number;
  /** How many updates may wait while Footfall is away. Later ones are dropped and reported. Default: 10,000. */
  maxQueue?: number;
  /** Default: `console.warn`, once a minute for each kind. */
  onError?: (problem: FootfallProblem) => unknown;
  /** Default: the global `fetch`. */
  fetch?: typeof fetch;
  /** Milliseconds since 1970. Default: `Date.now`. */
  now?: () => number;
}

interface Context {
  update: unknown;
  /** The bot itself: a user in grammY, and a username in Telegraf. */
  me?: unknown;
}

function usernameIn({ me }: Context): string | undefined {
  const username: unknown = typeof me === 'string' ? me : Object(me).username;
  return typeof username === 'string' ? username : undefined;
}

export interface FootfallMiddleware {
  (ctx: Context, next: () => Promise<void>): Promise<void>;
  /**
   * Counts an event of your own for the person in `ctx`, once for each update and name. It returns at once and never
   * throws: a wrong call is explained to `onError`.
   *
   * @example counter.track(ctx, 'checkout');
   * @example counter.track(ctx, 'purchase', { amount: 4.99, currency: 'USD', fromChannel: 'blog' });
   */
  track(ctx: Context, name: string, options?: TrackOptions): void;
  /**
   * Sends what is waiting, trying for at most `timeoutMs` (default 5,000). Resolves to whether all of it reached
   * Footfall, and never rejects. Call it before the process exits, and after each update on a serverless platform.
   */
  flush(timeoutMs?: number): Promise<boolean>;
}

function checkOptions({ url, botId, key = '', secret, flushIntervalMs = 0, maxQueue = 1 }: FootfallOptions): void {
  const rules: [boolean, string][] = [
    [/^https?:\/\/[^\s/?#@]+(\/[^\s?#]*)?$/i.test(url), '`url` must be an address such as https://stats.example.com'],
    [/^[\w-]{1,64}$/.test(botId ?? ''), '`botId` must be the id that the bot has in Footfall'],
    [!/^\d+:/.test(key), '`key` looks like the Telegram token. Use the key that Footfall showed for this bot'],
    [/^[\w-]+$/.test(key), '`key` must be the key that Footfall showed for this bot'],
    [secret !== '', '`secret` is empty. Give the HLL_SECRET of your Footfall, or leave it out'],
    [flushIntervalMs >= 0, '`flushIntervalMs` must be a number from 0'],
    [maxQueue >= 1, '`maxQueue` must be a number from 1'],
  ];
  for (const [holds, message] of rules) if (!holds) throw new TypeError(`footfall: ${message}.`);
}

/**
 * Counts every update and passes it on at once. Install it first, as a handler that does not call `next` hides
 * updates from what comes after it. Wrong options throw here; after that nothing does.
 *
 * @example
 * const counter = footfall({ url: 'https://stats.example.com', botId: 'my_bot', key: process.env.FOOTFALL_KEY });
 * bot.use(counter);
 * // When shutting down:
 * await counter.flush();
 */
export function footfall(options: FootfallOptions): FootfallMiddleware {
  checkOptions(options);
  const { url, flushIntervalMs = 1_000, maxQueue = 10_000, now = () => Date.now() } = options;
  const report = harmless(options.onError ?? warnSparingly(now));
  const client = createClient(options);

  const drops = { total: 0, toldOperator: 0, toldFootfall: 0 };
  let dropReport: DropReport | undefined;

  function tellOperatorOfDrops(): void {
    const count = drops.total - drops.toldOperator;
    drops.toldOperator = drops.total;
    const message = `The queue of ${maxQueue} updates was full. Dropped so far: ${drops.total}.`;
    if (count > 0) report({ code: 'dropped', count, message });
  }

  const queue = createQueue<WaitingItem>({
    intervalMs: flushIntervalMs,
    capacity: maxQueue,
    onOverflow: () => void (drops.total += 1),
    hasMoreToSay: () => drops.total > drops.toldFootfall,
    async deliver(batch, signal) {
      tellOperatorOfDrops();
      const untold = drops.total - drops.toldFootfall;
      if (untold > 0) dropReport ??= { id: `dropped-${crypto.randomUUID()}`, dropped: untold };
      const refusal = await client.send(dropReport ? [...batch, dropReport] : batch, signal);
      drops.toldFootfall += dropReport?.dropped ?? 0;
      dropReport = undefined;
      if (!refusal) return;
      const { count, reason } = refusal;
      report({ code: 'rejected', count, message: `${count} of a batch were not counted: ${reason}` });
    },
    onFailure(error) {
      const count = queue.size();
      report({ code: 'delivery', count, message: `${url}: ${describeFailure(error)}. Updates waiting: ${count}.` });
    },
  });

  const reject = (message: string): void => report({ code: 'rejected', count: 1, message });
  const timeOf = ({ at }: UpdateFacts): number => at ?? Math.floor(now() / 1_000);

  function count(ctx: Context): void {
    const username = usernameIn(ctx);
    const facts = readUpdate(ctx.update, username, true);
    if ('problem' in facts) return reject(facts.problem);
    const addressee = facts.command && !username && addresseeOf(ctx.update);
    queue.push({ ...facts, ...(addressee && { addressee }), at: timeOf(facts) });
  }

  function track(ctx: Context | undefined, name: string, trackOptions?: TrackOptions): void {
    if (!ctx?.update) return reject("track: give the handler's context first, as in track(ctx, 'checkout').");
    const facts = readUpdate(ctx.update);
    if ('problem' in facts) return reject(`track: ${facts.problem}`);
    const { items, problems } = readTrack({ ...facts, at: timeOf(facts) }, name, trackOptions ?? {});
    for (const item of items) queue.push(item);
    for (const problem of problems) reject(problem);
  }

  function withoutThrowing(work: () => void): void {
    try {
      work();
    } catch (error) {
      reject(describeFailure(error));
    }
  }

  const middleware = (ctx: Context, next: () => Promise<void>): Promise<void> => {
    withoutThrowing(() => count(ctx));
    return next();
  };
  return Object.assign(middleware, {
    track: (...call: Parameters<typeof track>) => withoutThrowing(() => track(...call)),
    flush: (timeoutMs = 5_000) => queue.flush(timeoutMs),
  });
}
