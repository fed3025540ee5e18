/** Sends a message to the route beside the script, so that any proxy prefix works. */
import type { AppMessage } from '@/lib/protocol/mini-app';
import { scriptUrl } from '@/lib/tracker/script-address';
import { warn } from '@/lib/tracker/warn';

/** The last is longer than the rate limit's minute. */
const RETRY_DELAYS_MS = [1_000, 4_000, 15_000, 65_000];

interface Outcome {
  /** Absent where the message was counted. */
  problem?: string;
  mayPassLater?: boolean;
}

const warned = new Set<string>();

/** An app may send an event at every tap. */
export function warnOnce(problem: string): void {
  if (!warned.has(problem)) warn(problem);
  warned.add(problem);
}

async function post(url: string, body: string): Promise<Outcome> {
  try {
    // As plain text and without credentials, which needs no preflight. The page's own address is not sent.
    const response = await fetch(url, { method: 'POST', body, credentials: 'omit', referrer: '', keepalive: true });
    const reply = await response.json().catch(() => undefined);
    if (response.ok && reply?.accepted !== undefined) return {};
    return {
      problem:
        reply?.error?.message ?? `${url} answered ${response.status}. Load the script from Footfall, not a copy.`,
      mayPassLater: response.status >= 500 || reply?.error?.code === 'app_rate_limited',
    };
  } catch {
    const problem = `no answer from ${url}. It is down, or blocked by the page's Content Security Policy.`;
    return { problem, mayPassLater: true };
  }
}

/** Resolves to whether the message was counted. Never rejects: the console says what went wrong. */
export async function deliver(message: AppMessage): Promise<boolean> {
  const url = new URL('app', scriptUrl).href;
  for (let attempt = 0; ; attempt++) {
    const { problem, mayPassLater } = await post(url, JSON.stringify(message));
    if (!problem) return true;
    warnOnce(problem);
    const delay = RETRY_DELAYS_MS[attempt];
    if (!mayPassLater || !delay) return false;
    await new Promise((resolve) => setTimeout(resolve, delay));
  }
}
