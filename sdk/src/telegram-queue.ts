/** A bounded queue that delivers in batches, one at a time, and tries again after a failure. It never throws. */

export interface QueueOptions<Item> {
  /** Throws where the batch should be sent again. */
  deliver(batch: Item[], signal: AbortSignal): Promise<void>;
  onFailure(error: unknown): void;
  onOverflow(): void;
  /** Whether `deliver` should be called even with no items. */
  hasMoreToSay(): boolean;
  intervalMs: number;
  capacity: number;
}

export interface Queue<Item> {
  push(item: Item): void;
  /** Delivers what is waiting now, for at most `timeoutMs`. True where all of that has left. */
  flush(timeoutMs: number): Promise<boolean>;
  size(): number;
}

const BATCH_SIZE = 500;
const ATTEMPT_TIMEOUT_MS = 10_000;
const FIRST_RETRY_MS = 500;
const LAST_RETRY_MS = 30_000;
/** Someone waits for a flush, so it does not sit out a long back-off. */
const FLUSH_RETRY_MS = 500;

type Timer = ReturnType<typeof setTimeout>;

/** Node's timers can be told not to keep the process alive. Those of edge runtimes are plain numbers. */
function inBackground(timer: Timer): void {
  (timer as { unref?: () => void }).unref?.();
}

/** Doubles, and is spread out so that many bots do not return to a restarted server together. */
function backOff(failures: number): number {
  return Math.min(FIRST_RETRY_MS * 2 ** (failures - 1), LAST_RETRY_MS) * (0.75 + Math.random() / 4);
}

export function createQueue<Item>(options: QueueOptions<Item>): Queue<Item> {
  const waiting: Item[] = [];
  /** Each unfinished flush, with the value of `delivered` that ends it. */
  const flushes = new Set<{ until: number; done(): void }>();
  let delivered = 0;
  let failures = 0;
  let current: { startedAt: number } | undefined;
  let timer: Timer | undefined;

  const isIdle = (): boolean => waiting.length === 0 && !options.hasMoreToSay();

  // An edge runtime discards a request's timers and fetches when it ends, and such an attempt never settles.
  const isSending = (): boolean => current !== undefined && Date.now() - current.startedAt <= ATTEMPT_TIMEOUT_MS;

  function sendIn(delayMs: number): Timer {
    clearTimeout(timer);
    return (timer = setTimeout(() => void send(), delayMs));
  }

  async function send(): Promise<void> {
    clearTimeout(timer);
    timer = undefined;
    if (isSending() || isIdle()) return;
    const attempt = (current = { startedAt: Date.now() });
    const batch = waiting.slice(0, BATCH_SIZE);
    const controller = new AbortController();
    const timeout = setTimeout(() => controller.abort(new Error('no answer in time')), ATTEMPT_TIMEOUT_MS);
    const failure = await options.deliver(batch, controller.signal).catch((error: unknown) => ({ error }));
    clearTimeout(timeout);
    if (current !== attempt) return;
    current = undefined;
    if (failure) {
      failures += 1;
      options.onFailure(failure.error);
    } else {
      failures = 0;
      delivered += waiting.splice(0, batch.length).length;
    }
    for (const flush of flushes) if (delivered >= flush.until && !options.hasMoreToSay()) flush.done();
    scheduleNext();
  }

  // A first attempt keeps the process alive, so a bot that simply ends sends its last updates. A retry does not, so
  // a Footfall that is down cannot keep the bot from ending.
  function scheduleNext(): void {
    if (isIdle()) return;
    if (failures > 0) inBackground(sendIn(flushes.size > 0 ? FLUSH_RETRY_MS : backOff(failures)));
    else sendIn(flushes.size > 0 || waiting.length >= BATCH_SIZE ? 0 : options.intervalMs);
  }

  return {
    push(item) {
      if (waiting.length >= options.capacity) return options.onOverflow();
      waiting.push(item);
      if (isSending() || failures > 0) return;
      if (timer === undefined || waiting.length === BATCH_SIZE) scheduleNext();
    },

    flush(timeoutMs) {
      if (isIdle()) return Promise.resolve(true);
      return new Promise((resolve) => {
        const flush = {
          until: delivered + waiting.length,
          done() {
            clearTimeout(deadline);
            flushes.delete(flush);
            resolve(delivered >= flush.until);
          },
        };
        const deadline = setTimeout(flush.done, timeoutMs);
        flushes.add(flush);
        void send();
      });
    },

    size: () => waiting.length,
  };
}
