import type { Tracker } from './label';

export function campaign({ arrival, onView, send }: Tracker): void {
  const param = (name: string): string => arrival.params.get(name)?.trim() ?? '';
  const campaignName = param('utm_campaign');
  onView((_status, isPageLoad) => {
    if (isPageLoad && !arrival.isRepeat && campaignName) {
      void send('campaign', campaignName, param('utm_source'), param('utm_medium'));
    }
  });
}
