/** Which screen of a bot's dashboard an address names. */
import { hrefWith, type View } from '@/lib/common/view';

export const TABS = ['overview', 'diagnosis'] as const;
type Tab = (typeof TABS)[number];

/** `metric=duplicates` alone is enough, as saved links have no `tab`. */
export function tabOf({ params }: View): Tab {
  return params.tab === 'diagnosis' || params.metric === 'duplicates' ? 'diagnosis' : 'overview';
}

/** Also leaves a channel's page. */
export function tabHref(view: View, tab: Tab): string {
  return hrefWith(view, { tab: tab === 'overview' ? undefined : tab, metric: undefined, channel: undefined });
}
