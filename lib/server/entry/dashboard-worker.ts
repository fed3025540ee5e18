/** The second thread: Next, with the dashboard and the owner API, and the scheduled jobs. */
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { setPriority } from 'node:os';
import { parentPort, workerData, type MessagePort } from 'node:worker_threads';
import { isStoreError } from '@/lib/common/errors';
import { announceSetup } from '@/lib/server/announce-setup';
import { schedulerFor } from '@/lib/server/jobs';
import { getRuntime } from '@/lib/server/runtime';
import type { DashboardData } from './dashboard-thread';
import { PASS_HEADER } from './forward';
import { createOutageWatch, refusalOf } from './page-requests';
import { sendReplyAndCutOff } from './send-reply';

const NICENESS = 5;

const { root, buildManifest, pass, announceAt } = workerData as DashboardData;
const entry = parentPort as MessagePort;

/** Where cores are short, counting goes first. Only Linux keeps a priority for each thread. */
function giveWayToCounting(): void {
  try {
    if (process.platform === 'linux') setPriority(NICENESS);
  } catch {
    // The process was started with a lower priority still.
  }
}

const runtime = await getRuntime();
const outages = createOutageWatch();

// Next and other libraries report to the console. Passing that to the log keeps every line of it JSON.
for (const level of ['warn', 'error'] as const) {
  console[level] = (...parts: unknown[]): void => {
    const err =
      parts.find((part) => part instanceof Error) ?? parts.filter((part) => typeof part === 'string').join(' ');
    if (!isStoreError(err)) return runtime.log[level]({ err }, 'The dashboard reported a problem');
    outages.note(err);
    runtime.log.error({ err: err.cause, store: err.store }, 'A store failed');
  };
}

// As Next's standalone server does. Reading next.config.ts instead would load a compiler at every start.
process.env.__NEXT_PRIVATE_STANDALONE_CONFIG = JSON.stringify(JSON.parse(readFileSync(buildManifest, 'utf8')).config);
const { default: next } = await import('next');

// The entry has already applied the limits on connections.
const server = createServer({ requestTimeout: 0, headersTimeout: 0, keepAliveTimeout: 0, maxHeaderSize: 32_768 });
await once(server.listen(0, '127.0.0.1'), 'listening');
const { port } = server.address() as AddressInfo;
const app = next({ dir: root, dev: false, hostname: '127.0.0.1', port, httpServer: createServer() });
// Next would say that it has read its configuration.
const print = console.log;
console.log = () => {};
await app.prepare().finally(() => (console.log = print));
const handle = app.getRequestHandler();
server.on('request', (request, response) => {
  if (request.headers[PASS_HEADER] !== pass) return void response.writeHead(403, { connection: 'close' }).end();
  Reflect.deleteProperty(request.headers, PASS_HEADER);
  const refusal = refusalOf(request);
  if (refusal) return sendReplyAndCutOff(response, refusal);
  outages.watch(response);
  handle(request, response).catch((err: unknown) => {
    runtime.log.error({ err }, 'A page failed');
    response.destroy();
  });
});

if (announceAt) await announceSetup(runtime, announceAt);
const scheduler = schedulerFor(runtime);
scheduler.start();
giveWayToCounting();
entry.postMessage(port);

await once(entry, 'message');
await scheduler.stop();
await runtime.close();
process.exit(0);
