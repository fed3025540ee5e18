/** The headline and the days of many sites, as their dashboards give them, in five queries however many they are. */
import { daysOf, type DayRange } from '@/lib/common/calendar';
import { sum } from '@/lib/common/lists';
import type { SqlReader } from '@/lib/db/database';
import { mergeDays, within } from '@/lib/sites/model/days';
import type { Scope } from '@/lib/sites/model/scope';
import type { Headline } from '@/lib/sites/model/shapes';
import type { Site } from '@/lib/sites/model/site';
import { readDaysOfSites, readEndsOfSites, readHoursOfSites, readReturnsOfSites } from '@/lib/sites/store/many-sites';
import { readHistoriesOfSites } from '@/lib/sites/store/measures';
import { comparisonOf, totalsOf } from './headline';
import { cutByHours } from './hours';
import type { Series } from './traffic';

export interface SiteSummary {
  hasData: boolean;
  /** False where the site's data begins after the earlier period does, so that a change would only show that. */
  isComparable: boolean;
  /** Without the figures of pages read. */
  headline: Headline;
  visitorsByDay: number[];
}

/** In the order of `scopes`, which have no filter. */
async function readManySeries(db: SqlReader, scopes: readonly Scope[]): Promise<Series[]> {
  const asked = scopes.map(({ site, range }) => ({ siteKey: site.key, range }));
  const [allDays, allReturns, allEnds, histories] = await Promise.all([
    readDaysOfSites(db, asked),
    readReturnsOfSites(db, asked),
    readEndsOfSites(db, asked),
    readHistoriesOfSites(
      db,
      asked.map(({ siteKey }) => siteKey),
    ),
  ]);
  return scopes.map((scope, index) => {
    const { site, range, now } = scope;
    const days = allDays[index] ?? [];
    const {
      firstDay = null,
      firstImported = null,
      lastImported = null,
      firstRemoved = null,
    } = allEnds[index]?.[0] ?? {};
    return {
      scope,
      days,
      now,
      timeZone: site.timeZone,
      period: { db, siteKey: site.key, range, days, rolledMonths: new Set() },
      histories: histories.get(site.key) ?? new Map(),
      firstCountedDay: firstDay ?? Infinity,
      imports: firstImported === null || lastImported === null ? null : { from: firstImported, to: lastImported },
      firstRemovedDay: () => Promise.resolve(firstRemoved ?? undefined),
      // Totals only ever ask since the range's first day.
      async countReturns(part: DayRange) {
        const rows = within(allReturns[index] ?? [], part);
        return { first: sum(rows, (row) => row.first), undecided: sum(rows, (row) => row.undecided) };
      },
    };
  });
}

export async function siteSummaries(db: SqlReader, scopes: readonly Scope[]): Promise<SiteSummary[]> {
  const compared = scopes.map((scope) => ({ scope, ...comparisonOf(scope) }));
  const earlier = compared.map(({ scope, before }) => ({ ...scope, range: before }));
  const lastEarlierDays = earlier.map(({ site, range }) => ({
    siteKey: site.key,
    range: { ...range, from: range.to },
  }));
  const [series, hours] = await Promise.all([
    readManySeries(db, [...scopes, ...earlier]),
    readHoursOfSites(db, lastEarlierDays),
  ]);
  const summaries = compared.map(async ({ scope, before, unfinished, previousIsCut }, index) => {
    const [now, then] = [series[index] as Series, series[scopes.length + index] as Series];
    const cut = previousIsCut ? cutByHours(scope, before.to, hours[index] ?? []) : undefined;
    const [current, previous] = [await totalsOf(now, null, undefined), await totalsOf(then, null, cut)];
    const byDay = mergeDays(now.days);
    return {
      hasData: now.firstCountedDay !== Infinity || now.imports !== null,
      isComparable: Math.min(now.firstCountedDay, now.imports?.from ?? Infinity) <= before.from,
      headline: { current, previous, unfinished, previousIsCut },
      visitorsByDay: daysOf(scope.range).map((day) => byDay.get(day)?.visitors ?? 0),
    };
  });
  return Promise.all(summaries);
}

/** Where "all time" begins for each site, in one query. Null for one without data. */
export async function firstDaysOfSites(db: SqlReader, sites: readonly Site[]): Promise<(number | null)[]> {
  const ends = await readEndsOfSites(
    db,
    sites.map(({ key }) => ({ siteKey: key })),
  );
  return ends.map(([row]) => {
    const days = [row?.firstDay, row?.firstImported].filter((day) => typeof day === 'number');
    return days.length ? Math.min(...days) : null;
  });
}
