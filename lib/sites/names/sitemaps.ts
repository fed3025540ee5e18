import { z } from 'zod';
import { isRequestError, RequestError } from '@/lib/common/errors';
import { readableHost } from '@/lib/common/site-name';
import type { Database } from '@/lib/db/database';
import { guardedFetch } from '@/lib/http/guarded-fetch';
import { typedPage } from '@/lib/sites/model/domains';
import { isStorablePage } from '@/lib/sites/model/page-name';
import type { Site } from '@/lib/sites/model/site';
import { unusualOrigin } from '@/lib/sites/model/site-origins';
import { writeSiteStep } from '@/lib/sites/store/lock';
import { summariseNames } from '@/lib/sites/store/name-list';
import { noteSeenOrigin } from '@/lib/sites/store/title-sources';
import { MAX_SITEMAP_BYTES, readAddressFile, type AddressFile } from './address-file';
import { MAX_ADDRESS_LENGTH, namePages } from './page-names';
import { unreadable } from './unreadable';

const MAX_ADDRESSES = 200_000;
const MAX_SITEMAPS = 100;
const MAX_REDIRECTS = 5;
const FETCH_TIMEOUT_MS = 15_000;
/** Within the minute that proxies usually wait for a reply. */
const INDEX_TIMEOUT_MS = 40_000;
const EXAMPLES = 10;

/** With the fields of an error reply. */
const unreadSitemap = z.object({
  url: z.string(),
  code: z.string(),
  message: z.string(),
  details: z.record(z.string(), z.unknown()),
});
type UnreadSitemap = z.infer<typeof unreadSitemap>;

export const namingReport = z.object({
  addresses: z.int().describe('Addresses read'),
  named: z.int().describe('Pages that got a name, counted yet or not'),
  alreadyNamed: z.int(),
  collisions: z.int().describe('Addresses whose hash has another name'),
  unnamedPages: z.int().describe('Counted pages that still have none'),
  skipped: z.int().describe('Lines without an address, and addresses too long to keep'),
  skippedLines: z.array(z.object({ line: z.int(), text: z.string() })).describe(`The first ${EXAMPLES}`),
  unreadSitemaps: z.array(unreadSitemap).describe('Of those an index lists'),
});
export type NamingReport = z.infer<typeof namingReport>;

export interface Namer {
  db: Database;
  site: Site;
  allowPrivate: boolean;
}

async function fetchSitemap({ site, allowPrivate }: Namer, url: string, timeoutMs: number): Promise<AddressFile> {
  const limits = { maxBytes: MAX_SITEMAP_BYTES, maxRedirects: MAX_REDIRECTS, timeoutMs };
  const { status, body } = await guardedFetch(url, { allowPrivate, ...limits });
  if (status !== 200) {
    const facts = { url: url.slice(0, 200), status };
    throw new RequestError(422, 'sitemap_not_found', `${facts.url} answered ${status}.`, undefined, facts);
  }
  return readAddressFile(body, site);
}

function unreadFor(url: string, { code, message, details }: RequestError): UnreadSitemap {
  return { url: url.slice(0, 300), code, message, details: { ...details } };
}

function stoppedWith(left: number): RequestError {
  const facts = { sitemaps: MAX_SITEMAPS, addresses: MAX_ADDRESSES, seconds: INDEX_TIMEOUT_MS / 1000, left };
  const limits = `${facts.sitemaps} sitemaps, ${facts.addresses} addresses or ${facts.seconds} s`;
  return unreadable('indexLimit', `Stopped at the limit of ${limits}, with ${left} left. Fetch them singly.`, facts);
}

/** Adds what the listed sitemaps hold to `file`. One that fails is reported, and does not stop the others. */
async function followIndex(namer: Namer, file: AddressFile, base?: string): Promise<UnreadSitemap[]> {
  const deadline = performance.now() + INDEX_TIMEOUT_MS;
  const resolve = (url: string, from = base): string => (URL.canParse(url, from) ? new URL(url, from).href : url);
  // A Set's iterator also visits what is added on the way, and each address once, so a loop of indexes ends.
  const urls = new Set(file.sitemaps.map((url) => resolve(url)));
  const unread = [];
  let fetched = 0;
  for (const url of urls) {
    const timeLeft = deadline - performance.now();
    if (fetched === MAX_SITEMAPS || timeLeft < 1_000 || file.addresses.length > MAX_ADDRESSES) {
      unread.push(unreadFor(url, stoppedWith(urls.size - fetched)));
      break;
    }
    fetched++;
    try {
      const child = await fetchSitemap(namer, url, Math.min(timeLeft, FETCH_TIMEOUT_MS));
      file.addresses = file.addresses.concat(child.addresses);
      for (const listed of child.sitemaps) urls.add(resolve(listed, url));
    } catch (error) {
      if (!isRequestError(error)) throw error;
      unread.push(unreadFor(url, error));
    }
  }
  return unread;
}

export async function nameFromFile(namer: Namer, file: AddressFile, base?: string): Promise<NamingReport> {
  const { db, site } = namer;
  if (file.addresses.length > MAX_ADDRESSES) {
    throw unreadable('tooManyAddresses', `There are more than ${MAX_ADDRESSES} addresses. Send them in parts.`, {
      limit: MAX_ADDRESSES,
    });
  }
  const unreadSitemaps = await followIndex(namer, file, base);
  if (!file.addresses.length) {
    const [unread] = unreadSitemaps;
    if (unread)
      throw unreadable('indexUnread', `No sitemap of the index could be read. The first: ${unread.message}`, {
        first: unread,
      });
    throw new RequestError(422, 'no_addresses', 'No address was found. Each must start with http://, https:// or /.');
  }
  const pages = file.addresses
    .filter((address) => address.length <= MAX_ADDRESS_LENGTH)
    .map((address) => typedPage(address, site))
    .filter(isStorablePage);
  const origin = unusualOrigin(site, base ?? '') ?? unusualOrigin(site, file.addresses[0] ?? '');
  if (origin) await writeSiteStep(db, site.key, (sql) => noteSeenOrigin(sql, site.key, origin));
  return {
    addresses: file.addresses.length,
    ...(await namePages(db, site.key, pages)),
    unnamedPages: (await summariseNames(db, site)).unnamedPages,
    skipped: file.skipped.length + file.addresses.length - pages.length,
    skippedLines: file.skipped.slice(0, EXAMPLES),
    unreadSitemaps,
  };
}

export function usualSitemapUrl({ domain }: Site): string {
  return `https://${readableHost(domain)}/sitemap.xml`;
}

/** `address` may lack its scheme, or be a path on the site. */
export async function nameFromSitemap(namer: Namer, address = usualSitemapUrl(namer.site)): Promise<NamingReport> {
  const withHost = /^\/(?!\/)/.test(address) ? namer.site.domain + address : address;
  const url = withHost.includes('://') ? withHost : `https://${withHost}`;
  return nameFromFile(namer, await fetchSitemap(namer, url, FETCH_TIMEOUT_MS), url);
}
