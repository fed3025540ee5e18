import { Refusal } from '@/lib/common/refusal';
import { isHostOf } from '@/lib/sites/model/domains';
import type { SiteRefusal } from '@/lib/sites/model/refusal';
import type { Site } from '@/lib/sites/model/site';

/** An app serves its pages under a scheme of its own choice, such as `capacitor://localhost`. */
const ORIGIN = /^[a-z][a-z\d+.-]{0,63}:\/\/([a-z\d._-]{1,253}?|\[[\da-f:.]{2,45}\])\.?(?::\d{1,5})?$/;
const NOT_A_SITE = /^(file|ftp|[\w-]*extension):/i;

const NO_ORIGIN = new Refusal(
  'no_origin',
  'The request names no web origin. Pages opened from a file or in a sandboxed frame are not counted.',
);

/** A domain or alias matches with or without `www.`, on any port, and as Google Translate serves it. */
export function checkOrigin(site: Pick<Site, 'domain' | 'aliases'>, origin = ''): SiteRefusal | undefined {
  const host = ORIGIN.exec(origin.toLowerCase())?.[1];
  if (!host || NOT_A_SITE.test(origin)) return NO_ORIGIN;
  if (isHostOf(site, host)) return undefined;
  const message = `${host} is not this site’s domain. To count it, add it as an alias in the site’s settings.`;
  return new Refusal('foreign_origin', message, { host });
}
