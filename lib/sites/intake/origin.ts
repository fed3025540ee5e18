import { Refusal } from '@/lib/common/refusal';
import { bareHost } from '@/lib/protocol/match';
import type { SiteRefusal } from '@/lib/sites/model/refusal';
import type { Site } from '@/lib/sites/model/site';

const ORIGIN = /^https?:\/\/([a-z\d._-]{1,253}?|\[[\da-f:.]{2,45}\])\.?(?::\d{1,5})?$/;

const NO_ORIGIN = new Refusal(
  'no_origin',
  'The request names no web origin. Pages opened from a file or in a sandboxed frame are not counted.',
);

/** A domain or alias matches with or without `www.`, on any port. */
export function checkOrigin(
  site: Pick<Site, 'domain' | 'aliases'>,
  origin: string | undefined,
): SiteRefusal | undefined {
  const host = ORIGIN.exec(origin?.toLowerCase() ?? '')?.[1];
  if (!host) return NO_ORIGIN;
  const bare = bareHost(host);
  if (bare === bareHost(site.domain) || site.aliases.some((alias) => bareHost(alias) === bare)) return undefined;
  const message = `${host} is not this site’s domain. To count it, add it as an alias in the site’s settings.`;
  return new Refusal('foreign_origin', message, { host });
}
