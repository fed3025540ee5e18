/**
 * The site's routes. They are looked for beside the script, so that any proxy prefix works. Beside a cache plugin's copy
 * there are none, and Footfall's own address is used. Nothing is sent again that Footfall may have received.
 */
import type { Counts } from '@/lib/protocol/counts';
import { isCopy, scriptUrl } from './script-address';
import type { TrackerSite } from './settings';
import { warn } from './warn';

declare const SITE: TrackerSite;

export interface Reply extends Partial<Counts> {
  counted?: boolean;
  error?: { message: string };
  wantName?: boolean;
  keepArrival?: boolean;
  rows?: Counts[];
}

export type Body = string | Uint8Array<ArrayBuffer>;

/** Web servers refuse a request that they have no route for in many ways. A 502 or 504 may follow a commit. */
function meansNoRoute(status: number): boolean {
  return (status >= 400 && status < 500 && status !== 429) || status === 501;
}

const directUrl = SITE.routesUrl;
let routesUrl = scriptUrl ? new URL('.', scriptUrl).href : directUrl;

// Another origin's 404 cannot be told from a lost reply, so a copy there must be known before anything is sent.
let copyCheck: Promise<void> | undefined;
if (routesUrl !== directUrl && !routesUrl.startsWith(`${location.origin}/`)) copyCheck = checkForCopy();

async function checkForCopy(): Promise<void> {
  if (await isCopy()) routesUrl = directUrl;
  copyCheck = undefined;
}

async function missedFootfall({ status, headers }: Response, reply: Reply | undefined): Promise<boolean> {
  if (meansNoRoute(status)) return reply?.counted !== false;
  // Many sites answer any address with a page. So may a proxy whose request to Footfall failed halfway.
  return status === 200 && Boolean(headers.get('content-type')?.includes('html')) && isCopy();
}

async function requestAt(baseUrl: string, route: string, body?: Body): Promise<Reply> {
  const url = baseUrl + route;
  try {
    const method = body ? 'POST' : 'GET';
    const response = await fetch(url, { method, body, credentials: 'omit', referrer: '', keepalive: true });
    const reply: Reply | undefined = await response.json().catch(() => undefined);
    if (baseUrl !== directUrl && (await missedFootfall(response, reply))) return requestAt(directUrl, route, body);
    const hasWorked = route === 'hit' ? reply?.counted : reply && response.ok;
    if (!hasWorked) warn(reply?.error?.message ?? `${url} answered ${response.status}`);
    else routesUrl = baseUrl;
    return reply ?? {};
  } catch {
    warn(`no answer from ${url}. It is down, or blocked by an extension or the page's Content Security Policy.`);
    return {};
  }
}

export function routeUrl(route: string): string {
  return routesUrl + route;
}

/** Posts `body`, or without one gets. Never rejects: a failure is an empty reply, and the console says why. */
export async function request(route: string, body?: Body): Promise<Reply> {
  // A page that is being left may not get another turn, so this waits only if it must.
  if (copyCheck) await copyCheck;
  return requestAt(routesUrl, route, body);
}
