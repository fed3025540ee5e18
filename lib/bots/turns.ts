interface Waiting<Item, Result> {
  item: Item;
  resolve(result: Result): void;
  reject(error: unknown): void;
}

export interface Turns<Item, Result> {
  /** Resolves once a turn that began after this call has dealt with the item. */
  join(key: string, item: Item): Promise<Result>;
  /** Resolves once no turn is running. */
  idle(): Promise<void>;
}

/**
 * Runs `work` for one key at a time. Items that arrive meanwhile share the next turn, up to a total weight of 1; `work`
 * gives one result for each.
 */
export function createTurns<Item, Result>(
  work: (key: string, items: Item[]) => Promise<Result[]>,
  weigh: (item: Item) => number = () => 0,
): Turns<Item, Result> {
  const lines = new Map<string, Waiting<Item, Result>[]>();
  const running = new Set<Promise<void>>();

  async function serve(key: string, line: Waiting<Item, Result>[]): Promise<void> {
    while (line.length) {
      let weight = 0;
      const beyond = line.findIndex(({ item }, index) => (weight += weigh(item)) > 1 && index > 0);
      const turn = line.splice(0, beyond < 0 ? line.length : beyond);
      try {
        const results = await work(
          key,
          turn.map(({ item }) => item),
        );
        turn.forEach(({ resolve }, index) => resolve(results[index] as Result));
      } catch (error) {
        for (const { reject } of turn) reject(error);
      }
    }
    lines.delete(key);
  }

  return {
    join: (key, item) =>
      new Promise((resolve, reject) => {
        const waiting = { item, resolve, reject };
        const line = lines.get(key);
        if (line) return void line.push(waiting);
        const newLine = [waiting];
        lines.set(key, newLine);
        // Requests that are already in the socket buffers get to join.
        const served: Promise<void> = new Promise((next) => setImmediate(next))
          .then(() => serve(key, newLine))
          .finally(() => running.delete(served));
        running.add(served);
      }),
    idle: async () => void (await Promise.all(running)),
  };
}
