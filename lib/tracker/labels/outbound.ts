import { bareHost } from '@/lib/protocol/match';
import { onClick } from './clicks';
import type { Tracker } from '@/lib/tracker/part';

export function outbound({ api, isOwnHost }: Tracker): void {
  onClick('a[href]', (element) => {
    const link = element as HTMLAnchorElement;
    if (!/^https?:/.test(link.protocol)) return;
    const host = bareHost(link.hostname);
    if (!isOwnHost(host)) api.event(`outbound:${host}`);
  });
}
