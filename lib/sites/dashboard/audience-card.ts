import type { Breakdown } from '@/lib/sites/model/audience-shapes';
import type { Scope } from '@/lib/sites/model/scope';
import { siteBreakdown } from '@/lib/sites/queries/breakdown';
import type { FilterParam } from '@/lib/sites/queries/filter';
import type { SiteContext } from './context';
import { chosenTabOrLabel, loadLabelList, type LabelListData } from './label-list';

type Tab = 'device' | 'browser' | 'os' | 'country';
type Tabs = readonly [Tab, ...Tab[]];

const ALL_TABS: Tabs = ['device', 'browser', 'os', 'country'];

/** What is counted together with each filter. */
const TABS_UNDER: Record<FilterParam, Tabs | null> = {
  page: ['device', 'browser', 'os'],
  section: ['device', 'browser', 'os'],
  device: ['device', 'os'],
  browser: ['browser'],
  os: ['os'],
  source: null,
  sourceGroup: null,
};

export type AudienceCardData = { tabs: Tabs } & (
  | { tab: Exclude<Tab, 'country'>; breakdown: Breakdown; isFiltered: boolean }
  | { tab: 'country'; labels: LabelListData }
);

/** Null under a filter that none of its lists is counted with. */
export async function loadAudienceCard(
  scope: Scope,
  { view, filter }: Pick<SiteContext, 'view' | 'filter'>,
): Promise<AudienceCardData | null> {
  const tabs = filter ? TABS_UNDER[filter.param] : ALL_TABS;
  if (!tabs) return null;
  const tab = chosenTabOrLabel(view, 'audience', tabs);
  if (tab === 'country') return { tabs, tab, labels: await loadLabelList(scope, tab, view) };
  // A filter's own list is shown whole, so that the next row is a click away.
  const isFiltered = filter !== null && filter.param !== tab;
  const breakdown = await siteBreakdown(isFiltered ? scope : { ...scope, filter: undefined }, tab);
  return { tabs, tab, breakdown, isFiltered };
}
