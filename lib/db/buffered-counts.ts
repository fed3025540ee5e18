import { createSharedRuns } from '@/lib/common/batcher';
import { wroteNothing } from '@/lib/common/errors';

/** While the database is down, any caller can name any bot. Beyond this, counts under new keys are dropped. */
const MAX_KEYS = 10_000;

/**
 * Counts that no reply waits for, summed in memory and written a moment later, so that a flood of them costs little.
 * What surely was not written is kept, so that the counts of an outage show once it is over.
 */
export interface BufferedCounts<Item> {
  /** Items with one key add up their counts. Their other fields are those of the latest. */
  add(key: string, item: Item): void;
  /** Resolves once all that was added before has been tried. Never rejects. */
  flush(): Promise<void>;
  close(): Promise<void>;
}

/** `write` resolves to the items that it had to leave for later. */
export function createBufferedCounts<Item extends { count: number }>(
  delayMs: number,
  write: (items: Item[]) => Promise<Item[]>,
): BufferedCounts<Item> {
  let buffer = new Map<string, Item>();
  let timer: NodeJS.Timeout | undefined;
  let isClosed = false;

  function add(key: string, item: Item): void {
    const earlier = buffer.get(key);
    if (earlier || buffer.size < MAX_KEYS) buffer.set(key, { ...item, count: item.count + (earlier?.count ?? 0) });
    if (!isClosed) timer ??= setTimeout(() => void flush(), delayMs).unref();
  }

  const writes = createSharedRuns(async () => {
    const taken = buffer;
    buffer = new Map();
    const items = [...taken.values()];
    if (!items.length) return;
    const left = new Set(await write(items).catch((error: unknown) => (wroteNothing(error) ? items : [])));
    for (const [key, item] of taken) {
      if (left.has(item)) add(key, { ...(buffer.get(key) ?? item), count: item.count });
    }
  });

  function flush(): Promise<void> {
    clearTimeout(timer);
    timer = undefined;
    return writes.run('all');
  }

  return {
    add,
    flush,
    close() {
      isClosed = true;
      return flush();
    },
  };
}
