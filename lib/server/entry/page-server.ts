/** Next, on a loopback port that only the entry may use. */
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { isStoreError } from '@/lib/common/errors';
import type { Log } from '@/lib/common/log';
import { FRAME_ORIGINS_HEADER } from '@/lib/http/security-headers';
import { basePathOf } from '@/lib/paths';
import type { Runtime } from '@/lib/server/runtime';
import type { DashboardData } from './thread-run';
import { PASS_HEADER } from './forward';
import { frameOriginsOf } from './frame-origins';
import { createOutageWatch, refusalOf, type OutageWatch } from './page-requests';
import { sendReplyAndCutOff } from './send-reply';

type Handler = (request: IncomingMessage, response: ServerResponse) => Promise<void>;

/** Next and other libraries report to the console. Passing that to the log keeps every line of it JSON. */
function logConsole(log: Log, outages: OutageWatch): void {
  for (const level of ['warn', 'error'] as const) {
    console[level] = (...parts: unknown[]): void => {
      const err =
        parts.find((part) => part instanceof Error) ?? parts.filter((part) => typeof part === 'string').join(' ');
      if (!isStoreError(err)) return log[level]({ err }, 'The dashboard reported a problem');
      outages.note(err);
      log.error({ err: err.cause, store: err.store }, 'A store failed');
    };
  }
}

async function prepareNext({ root, buildManifest }: DashboardData, port: number, basePath: string): Promise<Handler> {
  globalThis.FOOTFALL_BASE_PATH = basePath;
  // As Next's standalone server does. Reading next.config.ts instead would load a compiler at every start.
  const { config } = JSON.parse(readFileSync(buildManifest, 'utf8'));
  process.env.__NEXT_PRIVATE_STANDALONE_CONFIG = JSON.stringify({ ...config, assetPrefix: basePath });
  const { default: next } = await import('next');
  const app = next({ dir: root, dev: false, hostname: '127.0.0.1', port, httpServer: createServer() });
  // Next would say that it has read its configuration.
  const print = console.log;
  console.log = () => {};
  await app.prepare().finally(() => (console.log = print));
  return app.getRequestHandler();
}

/** Resolves to the port. */
export async function servePages(runtime: Runtime, data: DashboardData): Promise<number> {
  const outages = createOutageWatch();
  logConsole(runtime.log, outages);
  // The entry has already applied the limits on connections.
  const server = createServer({ requestTimeout: 0, headersTimeout: 0, keepAliveTimeout: 0, maxHeaderSize: 32_768 });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  const handle = await prepareNext(data, port, basePathOf(runtime.settings.publicUrl));

  async function answer(request: IncomingMessage, response: ServerResponse): Promise<void> {
    if (request.headers[PASS_HEADER] !== data.pass) return void response.writeHead(403, { connection: 'close' }).end();
    Reflect.deleteProperty(request.headers, PASS_HEADER);
    const refusal = refusalOf(request);
    if (refusal) return sendReplyAndCutOff(response, refusal);
    request.headers[FRAME_ORIGINS_HEADER] = (await frameOriginsOf(runtime, request.url ?? '')).join(' ');
    outages.watch(response);
    await handle(request, response);
  }

  server.on('request', (request, response) => {
    answer(request, response).catch((err: unknown) => {
      runtime.log.error({ err }, 'A page failed');
      response.destroy();
    });
  });
  return port;
}
