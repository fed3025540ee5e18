import { once } from 'node:events';
import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { isStoreError, OperatorError } from '@/lib/common/errors';
import { foldBacklogs } from '@/lib/web/collect/backlog';
import { checkDashboardIsBuilt, startDashboardThread } from './entry/dashboard-thread';
import { createEntry } from './entry/entry';
import { createRuntime, type Runtime } from './runtime';
import { readSettings, type Environment, type Settings } from './settings';

function whyNotListening({ code }: NodeJS.ErrnoException, { host, port }: Settings): string {
  if (code === 'EADDRINUSE') return `Port ${port} is taken by another program. Stop that, or set PORT to a free port.`;
  if (code === 'EACCES') return `This user may not listen on port ${port}. Set PORT to 1024 or above.`;
  return `HOST: ${host} is not an address of this machine (${code}).`;
}

/** Resolves to the address that a browser on this machine can open. */
async function listen(server: Server, settings: Settings): Promise<string> {
  await once(server.listen({ port: settings.port, host: settings.host, backlog: 4_096 }), 'listening').catch(
    (error: NodeJS.ErrnoException) => Promise.reject(new OperatorError(whyNotListening(error, settings))),
  );
  const { port } = server.address() as AddressInfo;
  const host = ['0.0.0.0', '::'].includes(settings.host) ? 'localhost' : settings.host;
  return `http://${host.includes(':') ? `[${host}]` : host}:${port}`;
}

/** Websites count without Redis, so it does not stop the start. But a mistyped address or password must not pass unseen. */
async function checkRedis({ settings: { redis }, bots, log }: Runtime): Promise<void> {
  if (!redis) return;
  const variable = 'url' in redis ? 'REDIS_URL' : 'REDIS_CLUSTER_NODES';
  await bots.ping().catch((error: unknown) => {
    const { message, code } = (isStoreError(error) ? error.cause : error) as NodeJS.ErrnoException;
    log.warn({ reason: message || code }, `${variable}: Redis cannot be used. Bot events get 503 until it can`);
  });
}

/**
 * Starts the server and resolves, once every route answers, to the address it is reached at. It then runs until SIGTERM
 * or SIGINT, which finish pending writes and end the process.
 */
export async function serve(environment: Environment = process.env): Promise<string> {
  const settings = readSettings(environment);
  checkDashboardIsBuilt();
  const runtime = await createRuntime(settings);
  await runtime.bots.checkSecret();
  await foldBacklogs(runtime.db);
  const entry = createEntry(runtime, () => dashboard.upstream());
  const localUrl = await listen(entry.server, settings);
  entry.server.on('error', (err) => runtime.log.error({ err }, 'A connection could not be accepted'));
  const url = settings.publicUrl ?? localUrl;
  const dashboard = startDashboardThread(environment, url, runtime.log);

  async function stop(): Promise<never> {
    await entry.drain();
    await runtime.close();
    await dashboard.stop();
    runtime.log.info({}, 'Stopped');
    process.exit(0);
  }
  // A terminal and npm each pass on Ctrl-C, so a second signal must not cut the first short.
  let stopping: Promise<never> | undefined;
  for (const signal of ['SIGTERM', 'SIGINT']) process.on(signal, () => void (stopping ??= stop()));

  await dashboard.upstream();
  await checkRedis(runtime);
  console.log(`Footfall is listening on ${localUrl}`);
  return url;
}
