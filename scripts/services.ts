/** Real Redis, PostgreSQL and PgBouncer servers on free loopback ports, for tests, benchmarks and authoring migrations. */
import { execFileSync, spawn, type ChildProcess, type SpawnOptions } from 'node:child_process';
import { once } from 'node:events';
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { createServer, type AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Redis } from 'ioredis';
import pg from 'pg';

export interface Service {
  url: string;
  port: number;
  folder: string;
  pid(): number;
  /** Ends the server and keeps its files. */
  stop(signal?: NodeJS.Signals): Promise<void>;
  /** Starts it again on the same port and files. */
  start(): Promise<void>;
  /** Ends the server and removes its files. */
  dispose(): Promise<void>;
}

export function findProgram(names: readonly string[], extraFolders: readonly string[] = []): string | undefined {
  const folders = [...extraFolders, ...(process.env.PATH ?? '').split(delimiter)];
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find((path) => existsSync(path));
}

/** Whether TEST_WITHOUT, such as `postgresql,redis`, asks to run as if this program were missing. */
export function isLeftOut(name: string): boolean {
  return (process.env.TEST_WITHOUT ?? '').toLowerCase().split(',').includes(name.toLowerCase());
}

export function findRedis(): string | undefined {
  if (isLeftOut('redis')) return undefined;
  return findProgram(['redis-server', 'valkey-server']);
}

/** The folder that holds `initdb` and `postgres`. Debian keeps it off the PATH. */
export function findPostgresql(): string | undefined {
  if (isLeftOut('postgresql')) return undefined;
  const root = '/usr/lib/postgresql';
  const versions = existsSync(root) ? readdirSync(root).sort((a, b) => Number(b) - Number(a)) : [];
  const initdb = findProgram(
    ['initdb'],
    versions.map((version) => join(root, version, 'bin')),
  );
  return initdb && join(initdb, '..');
}

export function findChromium(): string | undefined {
  if (isLeftOut('chromium')) return undefined;
  const onMac = '/Applications/Google Chrome.app/Contents/MacOS';
  return (
    process.env.CHROMIUM_PATH ??
    findProgram(['chromium', 'chromium-browser', 'google-chrome', 'Google Chrome'], [onMac])
  );
}

export function findFirefox(): string | undefined {
  if (isLeftOut('firefox')) return undefined;
  return findProgram(['firefox-esr', 'firefox'], ['/Applications/Firefox.app/Contents/MacOS']);
}

export function findWebKitDriver(): string | undefined {
  if (isLeftOut('webkit')) return undefined;
  return findProgram(['WebKitWebDriver']);
}

export function findXvfb(): string | undefined {
  return findProgram(['Xvfb']);
}

export function findNginx(): string | undefined {
  return findProgram(['nginx'], ['/usr/sbin']);
}

export function findPgBouncer(): string | undefined {
  return findProgram(['pgbouncer'], ['/usr/sbin']);
}

export async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

interface Launch {
  url: string;
  port: number;
  folder: string;
  command: string;
  args: string[];
  options?: SpawnOptions;
  stopSignal: NodeJS.Signals;
  probe(): Promise<unknown>;
}

async function launch({ url, port, folder, command, args, options, stopSignal, probe }: Launch): Promise<Service> {
  let child: ChildProcess;
  const isRunning = (): boolean => child.exitCode === null && child.signalCode === null;
  const stopAtExit = (): void => void child.kill(stopSignal);

  async function start(): Promise<void> {
    child = spawn(command, args, { ...options, cwd: folder, stdio: 'ignore' });
    process.once('exit', stopAtExit);
    for (const deadline = Date.now() + 60_000; ; await sleep(50)) {
      try {
        return void (await probe());
      } catch (cause) {
        if (!isRunning() || Date.now() > deadline) throw new Error(`${command} did not start`, { cause });
      }
    }
  }

  async function stop(signal = stopSignal): Promise<void> {
    process.off('exit', stopAtExit);
    if (!isRunning()) return;
    child.kill(signal);
    await once(child, 'exit');
  }

  await start();
  return {
    url,
    port,
    folder,
    pid: () => child.pid ?? 0,
    start,
    stop,
    async dispose() {
      await stop();
      rmSync(folder, { recursive: true, force: true });
    },
  };
}

export async function startRedis(extraArgs: readonly string[] = []): Promise<Service> {
  const command = findRedis();
  if (!command) throw new Error('redis-server was not found');
  const port = await freePort();
  return launch({
    url: `redis://127.0.0.1:${port}`,
    port,
    folder: mkdtempSync(join(tmpdir(), 'footfall-redis-')),
    command,
    args: ['--port', String(port), '--bind', '127.0.0.1', '--save', '', '--appendonly', 'yes', ...extraArgs],
    stopSignal: 'SIGTERM',
    async probe() {
      const options = { lazyConnect: true, retryStrategy: null, enableReadyCheck: false };
      const redis = new Redis(port, '127.0.0.1', options).on('error', () => {});
      // PING fails while the data is loading, and unlike INFO no test takes it away.
      await redis
        .connect()
        .then(() => redis.ping())
        .finally(() => redis.disconnect());
    },
  });
}

/** PostgreSQL and PgBouncer refuse to run as root. */
function unprivilegedUser(): { uid: number; gid: number } | undefined {
  if (process.getuid?.() !== 0) return undefined;
  const id = (flag: string): number => Number(execFileSync('id', [flag, 'nobody'], { encoding: 'utf8' }));
  return { uid: id('-u'), gid: id('-g') };
}

/** Resolves to the rows of a single statement. */
export async function runOnPostgresql(url: string, statement: string): Promise<unknown[]> {
  const client = new pg.Client(url).on('error', () => {});
  await client.connect();
  return (await client.query(statement).finally(() => client.end())).rows;
}

export async function startPostgresql(extraArgs: readonly string[] = []): Promise<Service> {
  const bin = findPostgresql();
  if (!bin) throw new Error('PostgreSQL was not found');
  const port = await freePort();
  const folder = mkdtempSync(join(tmpdir(), 'footfall-postgresql-'));
  const user = unprivilegedUser();
  if (user) chownSync(folder, user.uid, user.gid);
  const initArgs = ['-D', folder, '-U', 'footfall', '-A', 'trust', '-E', 'UTF8', '--locale=C', '--no-sync'];
  execFileSync(join(bin, 'initdb'), initArgs, { ...user, cwd: folder, stdio: 'pipe' });
  const url = `postgresql://footfall@127.0.0.1:${port}/postgres`;
  return launch({
    url,
    port,
    folder,
    command: join(bin, 'postgres'),
    args: ['-D', folder, '-p', String(port), '-h', '127.0.0.1', '-k', '', '-N', '200', ...extraArgs],
    options: user,
    stopSignal: 'SIGINT',
    probe: () => runOnPostgresql(url, 'SELECT 1'),
  });
}

/** In transaction mode, before the database of `databaseUrl`, with fewer sessions than Footfall opens connections. */
export async function startPgBouncer(databaseUrl: string): Promise<Service> {
  const command = findPgBouncer();
  if (!command) throw new Error('pgbouncer was not found');
  const url = new URL(databaseUrl);
  const port = await freePort();
  const folder = mkdtempSync(join(tmpdir(), 'footfall-pgbouncer-'));
  const user = unprivilegedUser();
  if (user) chownSync(folder, user.uid, user.gid);
  const settings = [
    ...['[databases]', `* = host=127.0.0.1 port=${url.port} user=${url.username}`],
    ...['[pgbouncer]', 'listen_addr = 127.0.0.1', `listen_port = ${port}`, 'unix_socket_dir =', 'auth_type = any'],
    ...['pool_mode = transaction', 'default_pool_size = 5', 'server_round_robin = 1'],
  ];
  writeFileSync(join(folder, 'pgbouncer.ini'), settings.join('\n'));
  url.port = String(port);
  const probe = (): Promise<unknown> => runOnPostgresql(url.href, 'SELECT 1');
  return launch({
    url: url.href,
    port,
    folder,
    command,
    args: ['pgbouncer.ini'],
    options: user,
    stopSignal: 'SIGQUIT',
    probe,
  });
}

/** Makes an empty database on the server of `serverUrl`, and resolves to its URL. */
export async function createPostgresqlDatabase(serverUrl: string): Promise<string> {
  const name = `footfall_${crypto.randomUUID().replaceAll('-', '')}`;
  await runOnPostgresql(serverUrl, `CREATE DATABASE ${name}`);
  return new URL(name, serverUrl).href;
}
