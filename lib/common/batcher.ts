import { setImmediate as nextTurn } from 'node:timers/promises';

interface Waiting<Item, Result> {
  item: Item;
  resolve(result: Result): void;
  reject(error: unknown): void;
}

export interface Batcher<Item, Result> {
  /** Resolves once a batch that began after this call has dealt with the item. */
  submit(key: string, item: Item): Promise<Result>;
  /** Resolves once no batch is running. */
  idle(): Promise<void>;
}

export interface BatchLimit<Item> {
  sizeOf(item: Item): number;
  maxSize: number;
}

/** How many of the waiting items fit into one batch. The first always does. */
function countFitting<Item>(queue: readonly { item: Item }[], limit: BatchLimit<Item> | undefined): number {
  if (!limit) return queue.length;
  let size = 0;
  for (const [index, { item }] of queue.entries()) {
    size += limit.sizeOf(item);
    if (size > limit.maxSize) return Math.max(1, index);
  }
  return queue.length;
}

/** Runs one batch at a time for each key. Items that arrive meanwhile share the next; `work` gives a result for each. */
export function createBatcher<Item, Result>(
  work: (key: string, items: Item[]) => Promise<Result[]>,
  limit?: BatchLimit<Item>,
): Batcher<Item, Result> {
  const queues = new Map<string, Waiting<Item, Result>[]>();
  const running = new Set<Promise<void>>();

  async function drain(key: string, queue: Waiting<Item, Result>[]): Promise<void> {
    // Requests that are already in the socket buffers get to join.
    await nextTurn();
    while (queue.length) {
      const batch = queue.splice(0, countFitting(queue, limit));
      try {
        const results = await work(
          key,
          batch.map(({ item }) => item),
        );
        batch.forEach(({ resolve }, index) => resolve(results[index] as Result));
      } catch (error) {
        for (const { reject } of batch) reject(error);
      }
    }
    queues.delete(key);
  }

  return {
    submit: (key, item) =>
      new Promise((resolve, reject) => {
        const waiting = { item, resolve, reject };
        const queue = queues.get(key);
        if (queue) return void queue.push(waiting);
        const newQueue = [waiting];
        queues.set(key, newQueue);
        const drained: Promise<void> = drain(key, newQueue).finally(() => running.delete(drained));
        running.add(drained);
      }),
    idle: async () => void (await Promise.all(running)),
  };
}

interface SharedRuns<Result> {
  /** Resolves to the result of a run that began after this call. */
  run(key: string): Promise<Result>;
  idle(): Promise<void>;
}

/** A batcher for work that takes no items: callers that arrive during a run share the next. */
export function createSharedRuns<Result>(work: (key: string) => Promise<Result>): SharedRuns<Result> {
  const { submit, idle } = createBatcher<null, Result>(async (key, callers) => {
    const result = await work(key);
    return callers.map(() => result);
  });
  return { run: (key) => submit(key, null), idle };
}
