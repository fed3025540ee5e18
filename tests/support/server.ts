import { spawn, type ChildProcess } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { VARIABLE_NAMES } from '@/lib/server/settings';
import { ADMIN_TOKEN, apiClient } from './api-client';

export const COMMAND = fileURLToPath(new URL('../../dist/footfall.js', import.meta.url));

export interface ServerOptions {
  /** Settings. An empty value unsets a default. */
  env?: Record<string, string | undefined>;
  /** Another build's dist/footfall.js. */
  command?: string;
  /** The command and its flags. */
  args?: string[];
  /** A program that runs Node, such as `['prlimit', '--fsize=1000000']`. It must `exec`, to keep the pid. */
  wrapper?: string[];
}

/** This process's environment without any Footfall setting, so that a developer's own cannot reach a test. */
export function cleanEnvironment() {
  // Playwright sets FORCE_COLOR, and Node prints a warning where it meets a developer's NO_COLOR.
  const leftOut = [...VARIABLE_NAMES, 'FORCE_COLOR'];
  return Object.fromEntries(Object.entries(process.env).filter(([name]) => !leftOut.includes(name)));
}

/** The built server as a process, which is still starting. Its address is known at once only if PORT is given. */
export function spawnServer({ env = {}, command = COMMAND, args = ['start'], wrapper = [] }: ServerOptions = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'footfall-server-'));
  const dataDir = env.FOOTFALL_DATA_DIR ?? join(folder, 'data');
  const settings = { PORT: '0', FOOTFALL_ADMIN_TOKEN: ADMIN_TOKEN, ...env, FOOTFALL_DATA_DIR: dataDir };
  let child: ChildProcess;
  let exited: Promise<number | null>;
  let output = '';
  const killAtExit = () => void child.kill('SIGKILL');

  /** Resolves to the first match in what the server has printed since `from`, waiting for it if need be. */
  function waitForOutput(pattern: RegExp, from = 0) {
    return new Promise<RegExpExecArray>((resolve, reject) => {
      const look = () => {
        const match = pattern.exec(output.slice(from));
        if (match) resolve(match);
      };
      for (const stream of [child.stdout, child.stderr]) stream?.on('data', look);
      void exited.then((code) => reject(new Error(`The server ended with code ${code}:\n${output.slice(from)}`)));
      look();
    });
  }

  async function launch() {
    const [program = '', ...rest] = [...wrapper, process.execPath, command, ...args];
    const fullEnv = { ...cleanEnvironment(), ...settings } as unknown as NodeJS.ProcessEnv;
    child = spawn(program, rest, { cwd: folder, env: fullEnv, stdio: ['ignore', 'pipe', 'pipe'] });
    for (const stream of [child.stdout, child.stderr])
      stream?.setEncoding('utf8').on('data', (text) => (output += text));
    process.on('exit', killAtExit);
    exited = new Promise((resolve) => child.once('close', resolve));
    void exited.then(() => process.off('exit', killAtExit));
    const [, address = ''] = await waitForOutput(/listening on (\S+)\n/, output.length);
    settings.PORT = new URL(address).port;
    return address;
  }

  /** Resolves to the exit code, which is null after a kill. The data stays. */
  function stop(signal: NodeJS.Signals = 'SIGTERM') {
    child.kill(signal);
    return exited;
  }

  async function close() {
    await stop('SIGKILL');
    rmSync(folder, { recursive: true, force: true });
  }

  const listening = launch();
  listening.catch(() => {});
  const fetchPath = (path: string, init?: RequestInit) =>
    fetch(new URL(path, `http://127.0.0.1:${settings.PORT}`), init);

  return {
    listening,
    dataDir,
    /** The settings it runs with. */
    env: settings,
    pid: () => child.pid ?? 0,
    /** Standard output and error of every run so far. */
    output: () => output,
    waitForOutput,
    fetch: fetchPath,
    api: apiClient(fetchPath),
    stop,
    kill: () => stop('SIGKILL'),
    /** Stops it if need be, then starts it on the same port and data, with any changed settings. */
    async restart(changes: ServerOptions['env'] = {}) {
      await stop();
      Object.assign(settings, changes);
      await launch();
    },
    /** Ends it and removes its data. */
    close,
  };
}

/** The built server as a process on a free port. Rejects with its output if it ends before it listens. */
export async function startServer(options?: ServerOptions) {
  const server = spawnServer(options);
  const url = await server.listening.catch(async (error: unknown) => (await server.close(), Promise.reject(error)));
  return { ...server, url, port: Number(server.env.PORT) };
}

export type TestServer = Awaited<ReturnType<typeof startServer>>;
