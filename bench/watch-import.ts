/** How the server fares while it reads an import. */
import { setTimeout as sleep } from 'node:timers/promises';
import type { TestServer } from '@/tests/support/server';
import { residentMb } from './intake-rig';
import type { Finding } from './line';

const MOST_MB = 400;
const MOST_WAIT_MS = 1_000;
const SEND_EVERY_MS = 20;

interface Watched {
  /** Sorted. */
  waits: number[];
  peakMb: number;
}

/** Sends something to be counted, again and again, and samples memory until `work` is done. */
export async function watch(
  server: TestServer,
  send: () => Promise<{ status: number }>,
  work: Promise<unknown>,
): Promise<Watched> {
  let isDone = false;
  const finished = work.finally(() => (isDone = true));
  const sampling = [residentMb(server.pid())];
  const timer = setInterval(() => sampling.push(residentMb(server.pid())), 250).unref();
  const waits = [];
  for (; !isDone; await sleep(SEND_EVERY_MS)) {
    const started = performance.now();
    const { status } = await send();
    if (status !== 200) throw new Error(`The intake answered ${status}`);
    waits.push(performance.now() - started);
  }
  clearInterval(timer);
  await finished;
  return { waits: waits.sort((a, b) => a - b), peakMb: Math.max(...(await Promise.all(sampling))) };
}

function describeWaits(waits: number[]): string {
  return `p99 ${waits[Math.floor(waits.length * 0.99)]?.toFixed(0)} ms, longest ${waits.at(-1)?.toFixed(0)} ms`;
}

/** `sent` names what was counted meanwhile. */
export function importFindings(
  work: string,
  sent: string,
  seconds: number,
  before: Watched,
  during: Watched,
): Finding[] {
  return [
    {
      work,
      measured: `${Math.round(during.peakMb)} MB at most`,
      baseline: `${Math.round(before.peakMb)} MB before it`,
      result: `${seconds.toFixed(1)} s`,
      target: `under ${MOST_MB} MB`,
      holds: during.peakMb < MOST_MB,
    },
    {
      work: `${sent} during that import`,
      measured: describeWaits(during.waits),
      baseline: describeWaits(before.waits),
      result: `all ${during.waits.length} counted`,
      target: `none waits ${MOST_WAIT_MS} ms`,
      holds: (during.waits.at(-1) ?? 0) < MOST_WAIT_MS,
    },
  ];
}
