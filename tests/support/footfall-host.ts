import { mkdtempSync, rmSync } from 'node:fs';
import type { IncomingMessage } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import type { Database } from '@/lib/db/database';
import { ADMIN_TOKEN, apiClient } from './api-client';
import { listenLocally } from './local-server';
import { MINI_APP_ENV } from './mini-app';

export type Handler = (request: Request) => Response | Promise<Response>;

/** Bundled first, as Playwright's loader cannot import JSON the way the server's sources do. */
async function importServer() {
  const modules = ['api/dispatch', 'server/runtime', 'server/settings'];
  const outdir = `test-results/server-${process.pid}`;
  rmSync(outdir, { recursive: true, force: true });
  await build({
    stdin: { contents: modules.map((name) => `export * from './lib/${name}';`).join(''), resolveDir: '.' },
    outdir,
    bundle: true,
    splitting: true,
    packages: 'external',
    platform: 'node',
    format: 'esm',
  });
  return import(pathToFileURL(`${outdir}/stdin.js`).href);
}

async function toRequest(incoming: IncomingMessage) {
  const body = incoming.method === 'POST' ? await buffer(incoming) : undefined;
  const headers = incoming.headers as Record<string, string>;
  return new Request(`http://${headers.host}${incoming.url}`, { method: incoming.method, headers, body });
}

/**
 * Footfall's API on real stores with a clock that the test moves, and a loopback server that gives every request to
 * `handler`. That may answer as a website, or pass it to `answer`.
 */
export async function startFootfallHost() {
  const { dispatch, createRuntime, readSettings } = await importServer();
  const dataDir = mkdtempSync(join(tmpdir(), 'footfall-host-'));
  const settings = readSettings({ FOOTFALL_DATA_DIR: dataDir, FOOTFALL_ADMIN_TOKEN: ADMIN_TOKEN, ...MINI_APP_ENV });
  const log = { info() {}, warn() {}, error: console.error };
  const clock = { time: undefined as number | undefined };
  const runtime = await createRuntime(settings, () => clock.time ?? Date.now(), log);
  const answer: Handler = (request) => dispatch(request, runtime, { address: '127.0.0.1', viaTrustedProxy: false });

  const server = await listenLocally(async (incoming, outgoing) => {
    try {
      const response = await host.handler(await toRequest(incoming));
      const body = Buffer.from(await response.arrayBuffer());
      outgoing.writeHead(response.status, Object.fromEntries(response.headers)).end(body);
    } catch {
      outgoing.destroy();
    }
  });

  const host = {
    port: server.port,
    url: server.url,
    clock,
    db: runtime.db as Database,
    handler: answer,
    answer,
    api: apiClient(async (path, init) => answer(new Request(`http://footfall.test${path}`, init))),
    async close() {
      await server.close();
      await runtime.close();
      rmSync(dataDir, { recursive: true, force: true });
    },
  };
  return host;
}

export type FootfallHost = Awaited<ReturnType<typeof startFootfallHost>>;
