import { parseDay } from '@/lib/common/calendar';
import { isRequestError } from '@/lib/common/errors';
import { chooseRange, openingPreset } from '@/lib/common/range-choice';
import type { SqlReader } from '@/lib/db/database';
import { dayNumber } from '@/lib/protocol/day';
import type { Interval, Trend } from '@/lib/sites/model/shapes';
import * as queries from '@/lib/sites/queries';
import { FILTER_PARAMS } from '@/lib/sites/queries/filter';
import { withoutHours } from '@/lib/sites/queries/intervals';
import { chartNotes } from '@/lib/sites/queries/notes';
import { loadAudienceCard } from './audience-card';
import { loadConversionsCard } from './conversions-card';
import { metricsOf, NO_FILTER, type Metric, type SiteContext, type SiteDashboardData } from './data';
import { loadPagesCard } from './pages-card';
import { loadReadingCard } from './reading-card';
import { loadSourcesCard } from './sources-card';
import { loadSpeedCard } from './speed-card';

interface TriedFilter extends Pick<SiteDashboardData, 'droppedFilter'> {
  filter?: queries.Filter;
}

async function tryFilter(db: SqlReader, { site, view }: Pick<SiteContext, 'site' | 'view'>): Promise<TriedFilter> {
  try {
    const filter = await queries.findFilter(db, site, view.params);
    const isUnknownPage = filter?.kind === 'page' && !(await queries.isKnownPage(db, site, filter.hash));
    return isUnknownPage ? { droppedFilter: 'unknownPage' } : { filter, droppedFilter: null };
  } catch (error) {
    if (isRequestError(error) && error.status === 400) return { droppedFilter: 'invalid' };
    throw error;
  }
}

/** Pages read are counted by the day. */
function hasHours(scope: queries.Scope, metric: Metric): boolean {
  return !scope.filter && metric !== 'pagesPerVisitor' && metric !== 'onePageShare';
}

async function loadTrend(scope: queries.Scope, metric: Metric, wanted: Interval): Promise<Trend> {
  if (hasHours(scope, metric)) return queries.siteTrend(scope, wanted);
  const { range, interval, widened } = withoutHours(scope.range, wanted);
  return { ...(await queries.siteTrend({ ...scope, range }, interval)), widened };
}

async function loadWhole(scope: queries.Scope): Promise<SiteDashboardData['whole']> {
  const [live, loyalty] = await Promise.all([
    queries.liveViews(scope.db, scope.site, scope.now),
    queries.siteLoyalty(scope),
  ]);
  return { live, loyalty };
}

export async function loadSiteDashboard(
  db: SqlReader,
  now: number,
  asked: Omit<SiteContext, 'choice' | 'filter'>,
): Promise<SiteDashboardData> {
  const { site } = asked;
  const { filter, droppedFilter } = await tryFilter(db, asked);
  const view = droppedFilter ? { ...asked.view, params: { ...asked.view.params, ...NO_FILTER } } : asked.view;
  const param = FILTER_PARAMS.find((name) => view.params[name]);

  const status = await queries.siteStatus(db, site, now);
  const today = dayNumber(now, site.timeZone);
  const firstDay = parseDay(status.firstDate ?? '');
  const importsEnd = status.hasViews ? null : parseDay(status.lastImportedDate ?? '');
  const choice = chooseRange(view.params, today, firstDay, openingPreset(today, firstDay, importsEnd));
  const { range, monthsBack } = choice;
  const scope = { db, site, now, range, monthsBack, filter };
  const headline = await queries.siteHeadline(scope);
  const metrics = metricsOf(headline.current, Boolean(param));
  const metric = metrics.find((name) => name === view.params.metric) ?? metrics[0];
  const intervals = queries.intervalsFor(scope.range).filter((name) => name !== 'hour' || hasHours(scope, metric));
  const interval = intervals.find((name) => name === view.params.interval) ?? queries.defaultInterval(scope.range);

  const context = { ...asked, view, choice, filter: param ? { param, value: view.params[param] ?? '' } : null };
  const [trend, pages, sources, reading, audience, speed, notes, trust, whole, unfiltered, conversions] =
    await Promise.all([
      loadTrend(scope, metric, interval),
      loadPagesCard(scope, context),
      loadSourcesCard(scope, context),
      loadReadingCard(scope, context),
      loadAudienceCard(scope, context),
      loadSpeedCard(scope, context),
      chartNotes(scope),
      queries.siteTrust(scope),
      param ? null : loadWhole(scope),
      param ? queries.siteHeadline({ ...scope, filter: undefined }) : null,
      loadConversionsCard(scope, context),
    ]);
  return {
    context,
    droppedFilter,
    status,
    headline,
    metric,
    trend,
    intervals,
    pages,
    sources,
    reading,
    conversions,
    audience,
    speed,
    notes,
    trust,
    whole,
    unfiltered,
  };
}
