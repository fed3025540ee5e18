/** The second thread: Next, with the dashboard and the owner API, and the scheduled jobs. */
import { once } from 'node:events';
import { setPriority } from 'node:os';
import { parentPort, workerData, type MessagePort } from 'node:worker_threads';
import { reasonOf } from '@/lib/common/errors';
import { inviteOwner } from '@/lib/server/invite-owner';
import { schedulerFor } from '@/lib/server/jobs';
import { getRuntime } from '@/lib/server/runtime';
import type { DashboardData, DashboardMessage } from './thread-run';
import { servePages } from './page-server';

const NICENESS = 5;
const HEARTBEAT_MS = 1_000;

const data = workerData as DashboardData;
const entry = parentPort as MessagePort;
const tell = (message: DashboardMessage): void => entry.postMessage(message);

/** Where cores are short, counting goes first. Only Linux keeps a priority for each thread. */
function giveWayToCounting(): void {
  try {
    if (process.platform === 'linux') setPriority(NICENESS);
  } catch {
    // The process was started with a lower priority still.
  }
}

async function run(): Promise<void> {
  const runtime = await getRuntime();
  const accounts = await runtime.accounts();
  const port = await servePages(runtime, data);
  const setupToken = data.isFirst ? await inviteOwner(accounts) : undefined;
  const scheduler = schedulerFor(runtime);
  scheduler.start();
  giveWayToCounting();
  tell({ type: 'ready', port, setupToken });
  setInterval(() => tell({ type: 'heartbeat' }), HEARTBEAT_MS);

  await once(entry, 'message');
  await scheduler.stop();
  await runtime.close();
}

// Next catches whatever is left uncaught and carries on, so a failure has to end the thread itself.
try {
  await run();
  process.exit(0);
} catch (error) {
  tell({ type: 'failed', reason: reasonOf(error) });
  process.exit(1);
}
