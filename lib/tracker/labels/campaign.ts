import { WITHIN_SITE } from '@/lib/protocol/match';
import type { Tracker } from '@/lib/tracker/part';
import { campaignName } from './campaign-name';

/** Where arrivals are remembered, a campaign goes by the name that it has there, so that both lists have the same rows. */
export function campaign({ arrival, onView, send }: Tracker, settings: { remembersArrival: boolean }): void {
  const param = (name: string): string => arrival.params.get(name)?.trim() ?? '';
  const isRemembered = settings.remembersArrival && arrival.source !== WITHIN_SITE;
  const name = isRemembered ? campaignName(arrival.params) : param('utm_campaign');
  onView(({ isPageLoad }) => {
    if (isPageLoad && !arrival.isRepeat && name) void send('campaign', name, param('utm_source'), param('utm_medium'));
  });
}
