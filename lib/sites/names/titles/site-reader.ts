/** Asks a site for one address after another, with a pause between them. */
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { constants, unzip } from 'node:zlib';
import { isRequestError } from '@/lib/common/errors';
import { guardedFetch, type GuardedReply } from '@/lib/http/guarded-fetch';
import { pageOfParts, sortParams } from '@/lib/protocol/page';
import { isHostOf } from '@/lib/sites/model/domains';
import type { Site } from '@/lib/sites/model/site';
import { isSiteProblem, type TitleProblem } from '@/lib/sites/model/titles';
import { readPageHead, type PageHead } from './page-head';

const LIMITS = { maxBytes: 512 * 1024, cutsBody: true, maxRedirects: 5, timeoutMs: 10_000 };
const MAX_UNPACKED_BYTES = 8 * 2 ** 20;
const HEADERS = { accept: 'text/html', 'accept-encoding': 'identity' };
const SIGN_IN = /(^|\/|wp-)((log|sign)[-_]?(in|on)|o?auth|authorize|sso)(\/|\.\w+$|$)/i;

export interface ReaderOptions {
  allowPrivate: boolean;
  pauseMs: number;
  /** Once aborted, the next request rejects instead. */
  signal?: AbortSignal;
}

/** `url` is where the answer came from, if one came. */
export type Answer = { head: PageHead; url: URL } | { problem: TitleProblem; url?: URL };

export type SiteReader = (url: string) => Promise<Answer>;

/** Whether a redirect leads to the page that was asked for, and not to a sign-in, the home page or another site. */
function leadsToPage(site: Site, asked: URL, target: URL, status: number): boolean {
  if (!isHostOf(site, target.hostname)) return false;
  const pageAt = (url: URL): string => pageOfParts(url, sortParams(site.keepParams)).replace(/\.html?$/, '');
  const [from, to] = [pageAt(asked), pageAt(target)];
  if (from === to) return true;
  if (SIGN_IN.test(target.pathname) || to === '/') return false;
  // Sites put a language before the path with a temporary redirect.
  return from === '/' || to.endsWith(from) || status === 301 || status === 308;
}

function problemOfStatus(status: number): TitleProblem {
  if (status === 429 || status === 503) return 'busy';
  if (status >= 500) return 'server_error';
  if ([400, 404, 410].includes(status)) return 'not_found';
  if (status >= 400) return 'refused';
  return status >= 300 ? 'redirected' : 'no_title';
}

/** Object stores send a file that was uploaded packed as it is, whatever was asked for. */
async function unpacked({ headers, body }: GuardedReply): Promise<Buffer> {
  if (headers['content-encoding'] !== 'gzip') return body;
  const options = { finishFlush: constants.Z_SYNC_FLUSH, maxOutputLength: MAX_UNPACKED_BYTES };
  const bytes = await promisify(unzip)(body, options).catch(() => Buffer.alloc(0));
  return bytes.subarray(0, LIMITS.maxBytes);
}

async function answerOf(reply: GuardedReply): Promise<Answer> {
  const { url, status, headers } = reply;
  if (status !== 200) return { problem: problemOfStatus(status), url };
  const type = headers['content-type'] ?? 'text/html';
  if (!/html/i.test(type)) return { problem: 'no_title', url };
  const head = readPageHead(await unpacked(reply), type);
  if (head.isRedirect) return { problem: 'redirected', url };
  return head.title ? { head, url } : { problem: 'no_title', url };
}

export function createSiteReader(site: Site, { allowPrivate, pauseMs, signal }: ReaderOptions): SiteReader {
  return async (address) => {
    await sleep(pauseMs, undefined, { signal });
    const mayFollow = (target: URL, status: number): boolean => leadsToPage(site, new URL(address), target, status);
    try {
      return await answerOf(await guardedFetch(address, { ...LIMITS, allowPrivate, headers: HEADERS, mayFollow }));
    } catch (error) {
      if (!isRequestError(error)) throw error;
      // What is left are redirects that never end or that leave the web.
      return { problem: isSiteProblem(error.code) ? error.code : 'redirected' };
    }
  };
}
