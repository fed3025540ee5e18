import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { Worker } from 'node:worker_threads';
import { OperatorError } from '@/lib/common/errors';
import type { Log } from '@/lib/common/log';
import { newSecret } from '@/lib/common/secrets';
import type { Environment } from '@/lib/server/settings';
import type { Upstream } from './forward';

export interface DashboardData {
  root: string;
  buildManifest: string;
  pass: string;
  /** Given at the first start only, when the link that creates the owner is printed. */
  announceAt: string | undefined;
}

export interface DashboardThread {
  /** Waits while the thread is starting. */
  upstream(): Promise<Upstream>;
  /** Lets it run its shutdown jobs and close its stores. */
  stop(): Promise<void>;
}

const RESTART_AFTER_MS = 1_000;
const STOP_WITHIN_MS = 20_000;
/** V8 collects sooner under a lower ceiling. A request that reaches it ends this thread only, and counting goes on. */
const HEAP_LIMITS = { maxYoungGenerationSizeMb: 12, maxOldGenerationSizeMb: 1_024 };

/** Both are relative to this module's place in dist/. */
const root = fileURLToPath(new URL('..', import.meta.url));
const workerFile = new URL('./dashboard-worker.js', import.meta.url);
const buildManifest = join(root, '.next', 'required-server-files.json');

export function checkDashboardIsBuilt(): void {
  if (!existsSync(buildManifest)) throw new OperatorError('The dashboard has not been built. Run `npm run build`.');
}

/** Runs Next in a thread of its own, so that rendering and long queries never hold up counting. */
export function startDashboardThread(environment: Environment, announceAt: string, log: Log): DashboardThread {
  const pass = newSecret();
  const env = { ...environment, NODE_ENV: 'production', NEXT_TELEMETRY_DISABLED: '1' };
  let worker: Worker;
  let isStopping = false;
  let ready = launch(announceAt);

  async function launch(announceAt?: string): Promise<Upstream> {
    const workerData: DashboardData = { root, buildManifest, pass, announceAt };
    worker = new Worker(workerFile, { workerData, env, resourceLimits: HEAP_LIMITS });
    const [port] = (await once(worker, 'message')) as [number];
    worker.on('error', (err) => log.error({ err }, 'The dashboard thread failed'));
    worker.on('exit', restart);
    return { port, pass };
  }

  function restart(): void {
    if (isStopping) return;
    ready = sleep(RESTART_AFTER_MS).then(() => launch());
    ready.then(
      () => log.warn({}, 'The dashboard thread was restarted'),
      (err: unknown) => (log.error({ err }, 'The dashboard thread could not be restarted'), restart()),
    );
  }

  return {
    upstream: () => ready,
    async stop() {
      isStopping = true;
      if (!(await ready.catch(() => null))) return;
      worker.postMessage('stop');
      await Promise.race([once(worker, 'exit').catch(() => {}), sleep(STOP_WITHIN_MS, undefined, { ref: false })]);
    },
  };
}
