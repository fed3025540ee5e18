/** A site is known by its host alone. To fetch from it or link to it, a scheme and a port are needed too. */
import { bareHost } from '@/lib/protocol/match';
import { isHostOf } from './domains';
import type { Site } from './site';

type Hosts = Pick<Site, 'domain' | 'aliases'>;

export interface OriginHints {
  typedOrigin: string | null;
  seenOrigin: string | null;
}

/** Sites on such hosts seldom have a certificate or the usual port. */
const LOCAL_OR_NUMERIC = /(^|\.)localhost$|^[\d.]+$|^\[/;

function webUrl(address: string): URL | undefined {
  return /^https?:\/\//i.test(address) && URL.canParse(address) ? new URL(address) : undefined;
}

/** The origin of an address on the site's domain or one of its aliases. */
export function ownOrigin(site: Hosts, address: string | null): string | undefined {
  const url = webUrl(address ?? '');
  return url && isHostOf(site, url.hostname) ? url.origin : undefined;
}

/** The origin of an address on the site's domain, where it would not be guessed. Never an alias: anyone can claim it. */
export function unusualOrigin({ domain }: Hosts, address: string): string | undefined {
  const url = webUrl(address);
  if (!url || ![bareHost(domain), `www.${bareHost(domain)}`].includes(url.hostname)) return undefined;
  return url.port || LOCAL_OR_NUMERIC.test(domain) ? url.origin : undefined;
}

/** Where to look for the site, in order. Any sender can claim a port, so on a public name that comes last. */
export function candidateOrigins(site: Hosts, { typedOrigin, seenOrigin }: OriginHints): [string, ...string[]] {
  const { domain } = site;
  const typed = ownOrigin(site, typedOrigin);
  if (typed) return [typed];
  const seen = unusualOrigin(site, seenOrigin ?? '');
  if (LOCAL_OR_NUMERIC.test(domain)) return [seen ?? `http://${domain}`];
  const twin = domain.startsWith('www.') ? bareHost(domain) : `www.${domain}`;
  return [`https://${domain}`, `https://${twin}`, `http://${domain}`, `http://${twin}`, ...(seen ? [seen] : [])];
}
