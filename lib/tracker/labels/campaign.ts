import type { Tracker } from './label';

export function campaign({ arrival, onView, send }: Tracker): void {
  const fields = ['campaign', 'source', 'medium'].map((name) => arrival.params.get('utm_' + name)?.trim() || '');
  onView((_status, isPageLoad) => {
    if (isPageLoad && !arrival.isRepeat && fields[0]) void send('campaign', ...fields);
  });
}
