import { formatDay } from '@/lib/common/calendar';
import { invalid } from '@/lib/common/errors';
import { addTo, sum } from '@/lib/common/lists';
import { localDay } from '@/lib/common/local-time';
import { codeName, codeOf, groupOfSource, SOURCE_GROUPS } from '@/lib/protocol/codes';
import { OTHER_SOURCE } from '@/lib/protocol/match';
import type { Breakdown, BreakdownName, NamedViews } from '@/lib/sites/model/audience-shapes';
import { COUNTERS, FACETS, type Dimension } from '@/lib/sites/model/counters';
import { deviceOf } from '@/lib/sites/model/devices';
import type { CodeCount } from '@/lib/sites/model/histogram';
import { isPagesFilter, type Filter, type Scope } from '@/lib/sites/model/scope';
import { readCounter, readFirstSplitDay } from '@/lib/sites/store/counters';
import { readHistogram, readPageHistogram } from '@/lib/sites/store/facets';
import { filteredDays } from '@/lib/sites/store/filtered-days';
import { readPeriod, type Period } from '@/lib/sites/store/period';

/** Several codes can share a name: a device's systems, and codes from a later version, which all read as "Other". */
function sumByName(name: BreakdownName, counts: readonly CodeCount[]): Map<string, number> {
  const sums = new Map<string, number>();
  for (const { code, count } of counts) {
    if (count) addTo(sums, name === 'device' ? deviceOf(code) : codeName(name, code), count);
  }
  return sums;
}

/** The most viewed first. */
export function rankViews(name: BreakdownName, counts: readonly CodeCount[]): NamedViews[] {
  const rows = Array.from(sumByName(name, counts), ([rowName, views]) => ({
    name: rowName,
    views,
    ...(name === 'source' && { group: groupOfSource(codeOf('source', rowName) ?? OTHER_SOURCE) }),
  }));
  return rows.sort((a, b) => b.views - a.views || a.name.localeCompare(b.name, 'en'));
}

/** Visitors are not kept by page: the page of a day's first view says nothing of who else read it. */
async function readCounts(
  period: Period,
  dimension: Dimension,
  filter: Filter | undefined,
): Promise<{ views: CodeCount[]; visitors: CodeCount[] | null }> {
  if (isPagesFilter(filter)) {
    return { views: await readPageHistogram(period, FACETS[dimension], filter), visitors: null };
  }
  const isAsked = ({ code }: CodeCount): boolean => filter?.codes.includes(code) ?? true;
  // Views last, so that a visitor who arrives in between has a row.
  const visitors = await readHistogram(period, FACETS[`${dimension}Visitors`]);
  const views = await readHistogram(period, FACETS[dimension]);
  return { views: views.filter(isAsked), visitors: visitors.filter(isAsked) };
}

type VisitorDaysKept = Pick<Breakdown, 'visitorDaysSince' | 'visitorDaysIsLowerBound' | 'missedVisitorDays'>;

/** From the counts themselves, so it holds for a day on which the server was upgraded, and for any archive. */
async function visitorDaysKept(scope: Scope, period: Period): Promise<VisitorDaysKept> {
  const [counted, firstDay] = await Promise.all([
    readCounter(scope, COUNTERS.siteDay),
    readFirstSplitDay(scope.db, scope.site.key),
  ]);
  const imported = period.days.filter((day) => day.imported);
  const missed = sum(counted, (day) => Math.max(0, day.visitors - day.splitVisitors));
  return {
    visitorDaysSince: formatDay(firstDay ?? localDay(scope.site, scope.now)),
    // An imported day may have views and no count of visitors.
    visitorDaysIsLowerBound: missed > 0 || imported.some((day) => day.views + day.visitors > 0),
    missedVisitorDays: missed + sum(imported, (day) => day.visitors),
  };
}

async function countUnlistedImports(period: Period, filter: Filter | undefined, listedViews: number): Promise<number> {
  if (!period.days.some((day) => day.imported)) return 0;
  return Math.max(0, sum(await filteredDays(period, filter), (day) => day.views) - listedViews);
}

export async function siteBreakdown(scope: Scope, name: BreakdownName): Promise<Breakdown> {
  const { filter } = scope;
  const dimension = name === 'device' ? 'os' : name;
  if (filter && !isPagesFilter(filter) && filter.kind !== dimension) {
    const by = filter.kind === 'os' ? 'os or device' : filter.kind;
    throw invalid(`Views by ${name} cannot be filtered by ${by}: the two are never counted together.`);
  }
  const period = await readPeriod(scope);
  const [{ views, visitors }, kept] = await Promise.all([
    readCounts(period, dimension, filter),
    visitorDaysKept(scope, period),
  ]);
  const visitorsByName = visitors && sumByName(name, visitors);
  // Where some visitors are in no row, a zero would be a claim.
  const none = visitors && !kept.visitorDaysIsLowerBound ? 0 : null;
  const rows = rankViews(name, views).map((row) => ({ ...row, visitorDays: visitorsByName?.get(row.name) ?? none }));
  const groups = SOURCE_GROUPS.map((group) => ({
    group,
    views: sum(rows, (row) => (row.group === group ? row.views : 0)),
  }));
  const totalViews = sum(rows, (row) => row.views);
  return {
    rows,
    groups: name === 'source' ? groups : [],
    totalViews,
    unlistedImportedViews: await countUnlistedImports(period, filter, totalViews),
    ...kept,
    visitorDaysIsLowerBound: visitors !== null && kept.visitorDaysIsLowerBound,
  };
}
