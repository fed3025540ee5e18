/** One dashboard thread, from its start to its end. */
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { Worker } from 'node:worker_threads';
import { OperatorError, reasonOf } from '@/lib/common/errors';
import type { Log } from '@/lib/common/log';
import { newSecret } from '@/lib/common/secrets';
import { hasNextBuild } from '@/lib/server/next-internals.mjs';
import type { Environment } from '@/lib/server/settings';
import type { Upstream } from './forward';
import { logPrinted } from './printed-text';

export interface DashboardData {
  root: string;
  pass: string;
  /** No thread has been ready yet, so the link that creates the owner is still to be made. */
  isFirst: boolean;
}

export type DashboardMessage =
  | { type: 'ready'; port: number; setupToken: string | undefined }
  | { type: 'heartbeat' }
  | { type: 'failed'; reason: string };

const START_WITHIN_MS = 120_000;
const STOP_WITHIN_MS = 20_000;
/** A long query on SQLite holds the thread, and its heartbeat, for seconds. */
const SILENT_AFTER_MS = 15_000;
/** V8 collects sooner under a lower ceiling. A request that reaches it ends this thread only, and counting goes on. */
const HEAP_LIMITS = { maxYoungGenerationSizeMb: 12, maxOldGenerationSizeMb: 1_024 };

/** Both are relative to this module's place in dist/. */
const root = fileURLToPath(new URL('..', import.meta.url));
const workerFile = new URL('./dashboard-worker.js', import.meta.url);

export function checkDashboardIsBuilt(): void {
  if (!hasNextBuild(root)) throw new OperatorError('The dashboard has not been built. Run `npm run build`.');
}

interface Run {
  /** Rejects where the thread ends first. */
  ready: Promise<Upstream & { setupToken: string | undefined }>;
  /** Resolves to why it ended. */
  ended: Promise<string>;
  isAnswering(): boolean;
  stop(): Promise<void>;
}

export function runThread(environment: Environment, log: Log, isFirst: boolean): Run {
  const pass = newSecret();
  const env = { ...environment, NODE_ENV: 'production', NEXT_TELEMETRY_DISABLED: '1' };
  const workerData: DashboardData = { root, pass, isFirst };
  const worker = new Worker(workerFile, { workerData, env, resourceLimits: HEAP_LIMITS, stdout: true, stderr: true });
  // Standard output is the command's own. Next would say there that it has read its configuration.
  worker.stdout.resume();
  worker.stderr.on('data', (printed: Buffer) => logPrinted(log, printed.toString()));
  let reason: string | undefined;
  /** Undefined before it is ready, and after its end. */
  let heardAt: number | undefined;

  const tooSlow = setTimeout(() => {
    reason = `it was not ready after ${START_WITHIN_MS / 1_000} s`;
    void worker.terminate();
  }, START_WITHIN_MS);
  worker.on('error', (error) => (reason = reasonOf(error)));
  const ended = new Promise<string>((resolve) => {
    worker.once('exit', (code) => {
      heardAt = undefined;
      resolve(reason ?? `it exited with code ${code}`);
    });
  });
  const ready: Run['ready'] = new Promise((resolve, reject) => {
    worker.on('message', (message: DashboardMessage) => {
      if (message.type === 'failed') return void (reason = message.reason);
      heardAt = performance.now();
      if (message.type === 'ready') resolve({ port: message.port, pass, setupToken: message.setupToken });
    });
    void ended.then((why) => reject(new Error(why)));
  });

  return {
    ready: ready.finally(() => clearTimeout(tooSlow)),
    ended,
    isAnswering: () => heardAt !== undefined && performance.now() - heardAt < SILENT_AFTER_MS,
    async stop() {
      // One that is still starting has nothing to finish.
      if (heardAt === undefined) return;
      worker.postMessage('stop');
      await Promise.race([ended, sleep(STOP_WITHIN_MS, undefined, { ref: false })]);
    },
  };
}
