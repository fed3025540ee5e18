import {
  changeBetween,
  counted,
  countedInBursts,
  meanOf,
  shareOf,
  type Change,
  type Measure,
} from '@/components/dashboard/change';
import type { Metric } from '@/lib/sites/dashboard/data';
import type { Headline, Totals } from '@/lib/sites/model/shapes';
import { isMissing } from '@/lib/sites/model/spans';

export function visitorsOf(totals: Pick<Totals, 'basis' | 'visitors' | 'visitorDays'>): number {
  return totals.basis === 'distinct' ? totals.visitors : totals.visitorDays;
}

/** The previous period on the current one's basis, or null where its figure on that basis is not known. */
function comparable({ current, previous }: Headline): Totals | null {
  return current.basis === 'distinct' && previous.basis !== 'distinct' ? null : { ...previous, basis: current.basis };
}

const MEASURES: Record<Metric, (totals: Totals) => Measure | null> = {
  // Undecided visitors blur the figure as noise does.
  visitors: (totals) => ({
    value: visitorsOf(totals),
    variance: visitorsOf(totals) + (totals.visitorsUndecided / 2) ** 2,
  }),
  views: (totals) => countedInBursts(totals.views, totals.visitorDays),
  new: (totals) => (totals.returningVisitors === null ? null : counted(totals.newVisitors)),
  pagesPerVisitor: ({ pagesPerVisitor, visitorDays }) =>
    pagesPerVisitor === null ? null : meanOf(pagesPerVisitor, visitorDays),
  onePageShare: ({ onePageShare, visitorDays }) => (onePageShare === null ? null : shareOf(onePageShare, visitorDays)),
};

export interface Comparison {
  value: number | null;
  previous?: number;
  change?: Change;
  /** The earlier period has imported days or lacks visit details, so the change and `previous` are of visitor-days. */
  ofVisitorDays: boolean;
}

export function compareMetric(headline: Headline, metric: Metric): Comparison {
  const measure = (totals: Totals): Measure | null => (isMissing(totals) ? null : MEASURES[metric](totals));
  const value = measure(headline.current)?.value ?? null;
  const same = comparable(headline);
  const ofVisitorDays = metric === 'visitors' && same === null;
  const now = measure(ofVisitorDays ? { ...headline.current, basis: 'visitorDays' } : headline.current);
  const before = measure(same ?? headline.previous);
  if (!now || !before) return { value, ofVisitorDays };
  return { value, previous: before.value, change: changeBetween(now, before), ofVisitorDays };
}
