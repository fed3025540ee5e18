import type { Note } from '@/lib/common/notes';
import type { RangeChoice } from '@/lib/common/range-choice';
import type { Params, View } from '@/lib/common/view';
import type { Live } from '@/lib/sites/model/audience-shapes';
import type * as shapes from '@/lib/sites/model/shapes';
import type { Site } from '@/lib/sites/model/site';
import { FILTER_PARAMS, type FilterParam } from '@/lib/sites/queries/filter';
import type { AudienceCardData } from './audience-card';
import type { ConversionsCardData } from './conversions-card';
import type { PagesCardData } from './pages-card';
import type { ReadingCardData } from './reading-card';
import type { SourcesCardData } from './sources-card';
import type { SpeedCardData } from './speed-card';

export const METRIC_UNITS = {
  visitors: 'count',
  views: 'count',
  new: 'count',
  pagesPerVisitor: 'decimal',
  onePageShare: 'percent',
} as const;
export type Metric = keyof typeof METRIC_UNITS;

/** What every panel needs to know of the view that it is in. */
export interface SiteContext {
  site: Site;
  view: View;
  choice: RangeChoice;
  filter: { param: FilterParam; value: string } | null;
  shareToken?: string;
  canManage: boolean;
}

export interface SiteDashboardData {
  context: SiteContext;
  /** Why the URL's filter was left out: there is no such filter, or its page has no data. */
  droppedFilter: 'invalid' | 'unknownPage' | null;
  status: shapes.SiteStatus;
  headline: shapes.Headline;
  metric: Metric;
  trend: shapes.Trend;
  intervals: shapes.Interval[];
  sources: SourcesCardData | null;
  reading: ReadingCardData | null;
  conversions: ConversionsCardData | null;
  audience: AudienceCardData | null;
  speed: SpeedCardData | null;
  notes: Note[];
  trust: shapes.Trust;
  pages: PagesCardData;
  /** What exists only for the whole site. Null under a filter. */
  whole: { live: Live; loyalty: shapes.Loyalty } | null;
  /** Under a filter, the headline without it. */
  unfiltered: shapes.Headline | null;
}

/** The numbers that can be charted, the default first. */
export function metricsOf(totals: shapes.Totals, isFiltered: boolean): [Metric, ...Metric[]] {
  if (totals.basis === 'none') return ['views'];
  if (isFiltered) return ['visitors', 'views'];
  return ['visitors', 'views', 'new', 'pagesPerVisitor', 'onePageShare'];
}

/** Changes that take away the filter and what depends on it. */
export const NO_FILTER: Params = Object.fromEntries(
  [...FILTER_PARAMS, 'search', 'offset', 'speedOffset', 'readingOffset'].map((name) => [name, undefined]),
);
