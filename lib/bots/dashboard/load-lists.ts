/** The overview's cards that have tabs. Each loads only its open one. */
import { AUDIENCE_FACETS } from '@/lib/bots/model/audience-shapes';
import { audience } from '@/lib/bots/queries/audience';
import { chosenTab } from '@/lib/common/view';
import type { DashboardRequest, Lists, Pattern } from './data';
import { ACTION_TABS, patternTabOf } from './screens';

async function loadPattern({ reader, view, range }: DashboardRequest): Promise<Pattern> {
  const tab = patternTabOf(view);
  if (tab === 'months') return { tab, rows: (await reader.months()).rows.toReversed() };
  if (tab === 'hours') return { tab, rows: (await reader.breakdown('hour', range)).rows };
  return { tab };
}

export async function loadLists(request: DashboardRequest): Promise<Lists> {
  const { reader, view, range } = request;
  const action = chosenTab(view, 'actions', ACTION_TABS);
  const facet = chosenTab(view, 'audience', AUDIENCE_FACETS);
  return {
    actions: { tab: action, ...(await reader.breakdown(action, range)) },
    audience: { tab: facet, ...(await audience(reader, facet, range)) },
    pattern: await loadPattern(request),
  };
}
