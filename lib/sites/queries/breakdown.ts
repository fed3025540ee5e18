import { invalid } from '@/lib/common/errors';
import { sum } from '@/lib/common/lists';
import { codeName, groupOfSource, SOURCE_GROUPS } from '@/lib/protocol/codes';
import { FACETS, type Dimension } from '@/lib/sites/model/counters';
import type { CodeCount } from '@/lib/sites/model/histogram';
import type { Scope } from '@/lib/sites/model/scope';
import type { Breakdown } from '@/lib/sites/model/shapes';
import { readHistogram, readPageHistogram } from '@/lib/sites/store/facets';
import { readPeriod } from '@/lib/sites/store/period';

async function countsOf(scope: Scope, dimension: Dimension): Promise<CodeCount[]> {
  const { filter } = scope;
  if (filter?.kind === 'section') throw invalid(`Views by ${dimension} cannot be filtered by section.`);
  if (filter && filter.kind !== 'page' && filter.kind !== dimension) {
    throw invalid(`Views by ${dimension} cannot be filtered by ${filter.kind}: the two are never counted together.`);
  }
  const period = await readPeriod(scope);
  if (filter?.kind === 'page') return readPageHistogram(period, FACETS[dimension], filter.hash);
  const counts = await readHistogram(period, FACETS[dimension]);
  return counts.filter(({ code }) => filter?.codes.includes(code) ?? true);
}

export async function siteBreakdown(scope: Scope, dimension: Dimension): Promise<Breakdown> {
  const byName = new Map<string, Breakdown['rows'][number]>();
  // Codes from a later version all read as "Other".
  for (const { code, count } of await countsOf(scope, dimension)) {
    const name = codeName(dimension, code);
    const views = count + (byName.get(name)?.views ?? 0);
    if (views) byName.set(name, { name, views, ...(dimension === 'source' && { group: groupOfSource(code) }) });
  }
  const rows = [...byName.values()].sort((a, b) => b.views - a.views || a.name.localeCompare(b.name, 'en'));
  const groups = SOURCE_GROUPS.map((group) => ({
    group,
    views: sum(rows, (row) => (row.group === group ? row.views : 0)),
  }));
  return { rows, groups: dimension === 'source' ? groups : [], totalViews: sum(rows, (row) => row.views) };
}
