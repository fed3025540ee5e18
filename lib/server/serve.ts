import { once } from 'node:events';
import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { isStoreError, OperatorError, reasonOf } from '@/lib/common/errors';
import { createScheduler } from '@/lib/jobs/scheduler';
import { pathsUnder } from '@/lib/paths';
import { foldJob } from '@/lib/sites/rollup/fold-job';
import { foldBacklogs } from '@/lib/sites/store/backlog';
import { startDashboardThread } from './entry/dashboard-thread';
import { createEntry } from './entry/entry';
import { checkDashboardIsBuilt } from './entry/thread-run';
import { prepareSecrets } from './prepare-secrets';
import { createRuntime, type Runtime } from './runtime';
import { readSettings, type Environment, type Settings } from './settings';
import { tuneEngine } from './tune-engine';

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

/**
 * Websites count without Redis, so it does not stop the start. But a mistyped address or password must not pass
 * unseen, and a database number that Redis refuses will never work.
 */
async function checkRedis({ settings: { redis }, bots, log }: Runtime): Promise<void> {
  if (!redis) return;
  const variable = 'url' in redis ? 'REDIS_URL' : 'REDIS_CLUSTER_NODES';
  await bots.store.ping().catch((error: unknown) => {
    if (isStoreError(error) && error.cause instanceof OperatorError) throw error.cause;
    log.warn({ reason: reasonOf(error) }, `${variable}: Redis cannot be used. Bot events get 503 until it can`);
  });
}

/**
 * Starts the server and resolves, once every route answers, to the address it is reached at. It then runs until SIGTERM
 * or SIGINT, which finish pending writes and end the process.
 */
export async function serve(environment: Environment = process.env): Promise<string> {
  const settings = readSettings(environment);
  tuneEngine();
  checkDashboardIsBuilt();
  const runtime = await createRuntime(settings);
  await prepareSecrets(runtime);
  await checkRedis(runtime);
  await foldBacklogs(runtime.db);
  const entry = createEntry({ ...runtime, isDashboardAnswering: () => dashboard.isAnswering() }, () =>
    dashboard.upstream(),
  );
  const localUrl = await listen(entry.server, settings);
  entry.server.on('error', (err) => runtime.log.error({ err }, 'A connection could not be accepted'));
  const url = settings.publicUrl ?? localUrl;
  const dashboard = startDashboardThread(environment, runtime.log);
  const folding = createScheduler([foldJob(runtime.db)], runtime.db, runtime.clock, runtime.log);
  folding.start();

  async function stop(): Promise<never> {
    await entry.drain();
    await folding.stop();
    await runtime.close();
    await dashboard.stop();
    runtime.log.info({}, 'Stopped');
    process.exit(0);
  }
  // A terminal and npm each pass on Ctrl-C, so a second signal must not cut the first short.
  let stopping: Promise<never> | undefined;
  for (const signal of ['SIGTERM', 'SIGINT']) process.on(signal, () => void (stopping ??= stop()));

  const setupToken = await dashboard.started.catch(async (error: unknown) => {
    await entry.drain();
    await folding.stop();
    await runtime.close();
    throw error;
  });
  console.log(`Footfall is listening on ${localUrl}`);
  if (setupToken) {
    console.log(`\nCreate the owner’s account with this one-time link:\n\n  ${pathsUnder(url).join(setupToken)}\n`);
  }
  return url;
}
