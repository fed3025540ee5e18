import { bareHost } from '@/lib/protocol/match';
import { hashPage } from '@/lib/protocol/page';
import type { TrackerSite } from '@/lib/tracker/settings';
import { onClick } from './clicks';
import type { Tracker } from './label';

declare const SITE: TrackerSite;

export function outbound({ api }: Tracker): void {
  onClick('a[href]', (element) => {
    const { protocol, hostname } = element as HTMLAnchorElement;
    if (/^https?:/.test(protocol) && !SITE.hostHashes.includes(hashPage(bareHost(hostname)))) {
      api.event('outbound:' + bareHost(hostname));
    }
  });
}
