import type { Breakdown } from '@/lib/sites/model/audience-shapes';
import type { Scope } from '@/lib/sites/model/scope';
import { siteBreakdown } from '@/lib/sites/queries/breakdown';
import type { SiteContext } from './context';
import { chosenTabOrLabel, loadLabelList, type LabelListData } from './label-list';

const TABS = ['source', 'referrer', 'campaign'] as const;
type Tab = (typeof TABS)[number];

export interface SourcesCardData {
  tabs: readonly Tab[];
  tab: Tab;
  /** A page or a section has both lists: its sources, and the sites that sent its readers. */
  sources: Breakdown | null;
  labels: LabelListData | null;
}

/** Null under a filter that sources are not counted with. */
export async function loadSourcesCard(
  scope: Scope,
  { view }: Pick<SiteContext, 'view'>,
): Promise<SourcesCardData | null> {
  const { filter } = scope;
  if (!filter) {
    const tab = chosenTabOrLabel(view, 'sources', TABS);
    return tab === 'source'
      ? { tabs: TABS, tab, sources: await siteBreakdown(scope, tab), labels: null }
      : { tabs: TABS, tab, sources: null, labels: await loadLabelList(scope, tab, view) };
  }
  if (filter.kind === 'browser' || filter.kind === 'os') return null;
  const [sources, labels] = await Promise.all(
    filter.kind === 'source'
      ? // Listed whole, so that the next source is a click away.
        [siteBreakdown({ ...scope, filter: undefined }, 'source'), null]
      : [siteBreakdown(scope, 'source'), loadLabelList(scope, 'referrer', view)],
  );
  return { tabs: ['source'], tab: 'source', sources, labels };
}
