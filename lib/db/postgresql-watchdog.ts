import pg from 'pg';

/** Time is counted in ticks, so that a busy event loop of our own is not taken for a silent server. */
const TICK_MS = 250;
const TICKS_BEFORE_ASKING = 4;
const TICKS_TO_ANSWER = 8;

/** Fails the statement under way. The server rolls back when it notices. */
export function cutConnection(client: pg.ClientBase): void {
  (client as pg.Client).connection.stream.destroy();
}

/**
 * A long query is given its time, but a server that hangs must not keep callers waiting. So while a connection is in use
 * for over a second, a new one asks whether the server is there, and silence cuts them all. Returns what stops it.
 */
export function watchForHangs(pool: pg.Pool, connection: pg.ClientConfig): () => void {
  const ticksInUse = new Map<pg.PoolClient, number>();
  let probe: { client: pg.Client; ticks: number } | undefined;
  pool.on('acquire', (client) => ticksInUse.set(client, 0));
  pool.on('release', (_error, client) => ticksInUse.delete(client));

  function ask(): void {
    const client = new pg.Client(connection).on('error', () => {});
    const asking = (probe = { client, ticks: 0 });
    // A refusal, for too many connections say, is an answer too.
    const answered = (): void => {
      void client.end().catch(() => {});
      if (probe !== asking) return;
      probe = undefined;
      for (const held of ticksInUse.keys()) ticksInUse.set(held, 0);
    };
    client
      .connect()
      .then(() => client.query('SELECT 1'))
      .then(answered, answered);
  }

  const timer = setInterval(() => {
    for (const [client, ticks] of ticksInUse) ticksInUse.set(client, ticks + 1);
    if (!probe) {
      if ([...ticksInUse.values()].some((ticks) => ticks >= TICKS_BEFORE_ASKING)) ask();
    } else if (++probe.ticks >= TICKS_TO_ANSWER) {
      for (const client of [probe.client, ...ticksInUse.keys()]) cutConnection(client);
      probe = undefined;
    }
  }, TICK_MS).unref();

  return () => {
    clearInterval(timer);
    if (probe) cutConnection(probe.client);
  };
}
