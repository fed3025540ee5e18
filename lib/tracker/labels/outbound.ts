import { bareHost } from '@/lib/protocol/match';
import type { TrackerSite } from '@/lib/tracker/settings';
import { onClick } from './clicks';
import type { Tracker } from './label';

declare const SITE: TrackerSite;

export function outbound({ api }: Tracker): void {
  onClick('a[href]', (element) => {
    const { protocol, hostname } = element as HTMLAnchorElement;
    if (/^https?:/.test(protocol) && !SITE.hosts.includes(bareHost(hostname))) {
      api.event('outbound:' + bareHost(hostname));
    }
  });
}
