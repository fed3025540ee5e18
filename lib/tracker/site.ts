/** The protocol's functions, with this site's settings. */
import { dayNumber } from '@/lib/protocol/day';
import { hashPage, pageOfParts } from '@/lib/protocol/page';
import type { TrackerSite } from './settings';

declare const SITE: TrackerSite;

export function pageAt(address: Location | URL): string {
  return pageOfParts(address, SITE.keepParams);
}

/** Today's day number in the site's time zone. */
export function siteDay(): number {
  return dayNumber(Date.now(), SITE.timeZone);
}

/** Whether a host without `www.` is the site's domain or one of its aliases. */
export function isOwnHost(host: string): boolean {
  return SITE.hostHashes.includes(hashPage(host));
}
