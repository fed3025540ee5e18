/** The protocol's functions, with this site's settings. */
import { dayNumber } from '@/lib/protocol/day';
import { namesCovering } from '@/lib/protocol/match';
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

/** Whether a bare host is the site's domain, or one that an alias covers. */
export function isOwnHost(host: string): boolean {
  return namesCovering(host).some((name) => SITE.hostHashes.includes(hashPage(name)));
}
