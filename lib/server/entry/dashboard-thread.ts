import { setTimeout as sleep } from 'node:timers/promises';
import { OperatorError, reasonOf } from '@/lib/common/errors';
import type { Log } from '@/lib/common/log';
import type { Environment } from '@/lib/server/settings';
import type { Upstream } from './forward';
import { runThread } from './thread-run';

interface DashboardThread {
  /** Resolves once a thread is first ready, to the set-up link's token if there is no owner. Rejects if none gets there. */
  started: Promise<string | undefined>;
  /** Waits while the thread is starting, and rejects if that start fails. */
  upstream(): Promise<Upstream>;
  isAnswering(): boolean;
  /** Lets it run its shutdown jobs and close its stores. */
  stop(): Promise<void>;
}

const RESTART_AFTER_MS = 1_000;
/** A server that has never had its dashboard then exits. One that has had it keeps counting, and keeps trying. */
const FIRST_START_ATTEMPTS = 5;

/** Runs Next in a thread of its own, so that rendering and long queries never hold up counting, and keeps it running. */
export function startDashboardThread(environment: Environment, log: Log): DashboardThread {
  let current = runThread(environment, log, true);
  let upstream: Promise<Upstream> = current.ready;
  let isStopping = false;

  /** Waits for the thread to end, and starts the next. Requests that arrive meanwhile wait for that one. */
  async function replace(isFirst: boolean): Promise<void> {
    const reason = await current.ended;
    // The process is about to exit.
    if (isStopping) return new Promise(() => {});
    log.error({ reason }, 'The dashboard thread ended, and is started again');
    const next = sleep(RESTART_AFTER_MS).then(() => (current = runThread(environment, log, isFirst)));
    upstream = next.then(({ ready }) => ready);
    await upstream.then(
      () => log.warn({}, 'The dashboard thread was restarted'),
      () => {},
    );
  }

  async function start(): Promise<string | undefined> {
    for (let attempt = 1; ; attempt++) {
      try {
        return (await current.ready).setupToken;
      } catch (error) {
        if (attempt === FIRST_START_ATTEMPTS) {
          throw new OperatorError(`The dashboard did not start in ${attempt} attempts: ${reasonOf(error)}.`);
        }
        await replace(true);
      }
    }
  }

  async function keepRunning(): Promise<never> {
    for (;;) await replace(false);
  }

  const started = start();
  started.then(keepRunning, () => {});

  return {
    started,
    upstream: () => upstream,
    isAnswering: () => current.isAnswering(),
    stop() {
      isStopping = true;
      return current.stop();
    },
  };
}
