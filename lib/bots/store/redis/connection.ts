import type { Cluster, Redis } from 'ioredis';
import { OperatorError, reasonOf, StoreError } from '@/lib/common/errors';
import { keyPattern, ownerOf } from './keys';
import type { Script } from './scripts';

/** Together these stay within the 5 s in which callers are promised an answer. */
const READY_WAIT_MS = 1_000;
const COMMAND_TIMEOUT_MS = 2_500;
const RECONNECT_DELAY_MS = 250;

export type RedisTarget =
  | { url: string }
  | { clusterNodes: { host: string; port: number }[]; username?: string; password?: string; tls?: boolean };

type Client = Redis | Cluster;
type Argument = string | number | Buffer;

export interface RedisConnection {
  /** Whatever goes wrong in `work` becomes a `StoreError`, so it should do nothing but talk to Redis. */
  call<Result>(work: (client: Client) => Promise<Result>): Promise<Result>;
  run<Result>(script: Script, keys: readonly string[], now: number, args?: readonly Argument[]): Promise<Result>;
  /** The server, or each primary of a cluster. */
  onPrimaries<Result>(work: (node: Redis) => Promise<Result>): Promise<Result[]>;
  /** A bot's keys, a page at a time. A key may come twice. */
  scan(botId: string): AsyncGenerator<string[]>;
  close(): Promise<void>;
}

/** Where SELECT fails, ioredis reports it and then carries on in database 0. */
function isFailedSelect(error: Error & { command?: { name: string } }): boolean {
  return error.command?.name === 'select';
}

/** A busy server, or a wrong password, says nothing about the number. */
function explainSelect(error: Error): Error {
  if (!/^(ERR|NOPERM) /.test(error.message)) return error;
  return new OperatorError(
    `REDIS_URL: Redis refuses this database number (${reasonOf(error)}). Name one that it has. ` +
      'If this instance has counted with this URL before, its keys are in /0.',
  );
}

/** ioredis would hold commands while it is offline and send them long after their callers were told 503. */
async function connect(target: RedisTarget): Promise<Client> {
  const ioredis = await import('ioredis');
  const common = {
    connectTimeout: COMMAND_TIMEOUT_MS,
    commandTimeout: COMMAND_TIMEOUT_MS,
    // A connection whose other end has vanished never closes by itself.
    socketTimeout: 2 * COMMAND_TIMEOUT_MS,
    // The check is an INFO, which some hosts forbid.
    enableReadyCheck: false,
  };
  if ('url' in target) {
    return new ioredis.Redis(target.url, {
      ...common,
      enableOfflineQueue: false,
      autoResendUnfulfilledCommands: false,
      maxRetriesPerRequest: 0,
      retryStrategy: () => RECONNECT_DELAY_MS,
      // After a failover, the old address may answer as a replica.
      reconnectOnError: (error) => error.message.includes('READONLY') || isFailedSelect(error),
    });
  }
  const { clusterNodes, username, password, tls } = target;
  return new ioredis.Cluster(clusterNodes, {
    enableOfflineQueue: false,
    maxRedirections: 6,
    clusterRetryStrategy: () => RECONNECT_DELAY_MS,
    // ioredis would resolve each name first, and then check the certificate against the address.
    ...(tls && { dnsLookup: (name, done) => done(null, name) }),
    redisOptions: { ...common, username, password, tls: tls ? {} : undefined },
  });
}

/** A cluster client forgets a node that it cannot reach, and the rest must not then pass for the whole. */
async function primariesOf(client: Client): Promise<Redis[]> {
  if (!('nodes' in client)) return [client];
  const expected = new Set(client.slots.map(([primary]) => primary)).size;
  if (client.nodes('master').length < expected) await new Promise((resolve) => client.refreshSlotsCache(resolve));
  const nodes = client.nodes('master');
  if (nodes.length < expected) throw new Error('A primary of the cluster does not answer.');
  return nodes;
}

type ScriptCommand<Result> = (keyCount: number, ...keysAndArguments: Argument[]) => Promise<Result>;

/** ioredis makes the script a method of the client, and sends its text only to a server that lacks it. */
function commandOf<Result>(client: Client, { name, lua }: Script): ScriptCommand<Result> {
  if (!(name in client)) client.defineCommand(name, { lua });
  return Reflect.get(client, name);
}

/** Connects on first use, and from then on reconnects by itself. */
export function openConnection(target: RedisTarget): RedisConnection {
  let opened: Promise<Client> | undefined;
  let waiting: Promise<void> | undefined;
  let lastError: unknown = new Error('Redis did not accept a connection in time.');
  let selectError: Error | undefined;

  function untilReady(client: Client): Promise<void> {
    return (waiting ??= new Promise<void>((resolve, reject) => {
      const onReady = (): void => {
        clearTimeout(timer);
        resolve();
      };
      const timer = setTimeout(() => {
        client.off('ready', onReady);
        reject(lastError);
      }, READY_WAIT_MS);
      client.once('ready', onReady);
    }).finally(() => (waiting = undefined)));
  }

  async function call<Result>(work: (client: Client) => Promise<Result>): Promise<Result> {
    const client = await (opened ??= connect(target).then((made) => {
      // A cluster's own error says only that no node answered, and not that the password was wrong.
      made.on('error', (error: Error & { lastNodeError?: Error }) => (lastError = error.lastNodeError ?? error));
      made.on('connect', () => (selectError = undefined));
      made.on('error', (error: Error) => isFailedSelect(error) && (lastError = selectError = explainSelect(error)));
      return made;
    }));
    let outcome: StoreError['outcome'] = 'nothing-written';
    try {
      if (client.status !== 'ready') await untilReady(client);
      if (selectError) throw selectError;
      outcome = 'unknown';
      return await work(client);
    } catch (error) {
      // A primary that has gone silent sends no redirection to the replica that took over from it.
      if ('nodes' in client && client.status === 'ready') client.refreshSlotsCache();
      throw new StoreError('redis', outcome, error);
    }
  }

  const primaries = (): Promise<Redis[]> => call(primariesOf);

  return {
    call,
    run: <Result>(script: Script, keys: readonly string[], now: number, args: readonly Argument[] = []) =>
      call((client) => commandOf<Result>(client, script).call(client, keys.length, ...keys, now, ...args)),
    async onPrimaries(work) {
      const nodes = await primaries();
      return call(() => Promise.all(nodes.map(work)));
    },
    async *scan(botId) {
      for (const node of await primaries()) {
        let cursor = '0';
        do {
          const [next, keys] = await call(() => node.scan(cursor, 'MATCH', keyPattern(botId), 'COUNT', 500));
          const own = keys.filter((key) => ownerOf(key) === botId);
          if (own.length) yield own;
          cursor = next;
        } while (cursor !== '0');
      }
    },
    close: async () => (await opened)?.disconnect(),
  };
}
