import { daysOf, formatDay } from '@/lib/common/calendar';
import { UNKNOWN_COUNTRY } from '@/lib/sites/model/country';
import { autoEventOf, OTHER_VALUE, type LabelValue } from '@/lib/sites/model/labels';
import type { Coverage } from '@/lib/sites/model/shapes';
import { AUTO_EVENTS, type AutoEvent, type Label } from '@/lib/sites/model/site';
import { readLabelDays, readTopValues, type LabelScope, type LabelSums } from '@/lib/sites/store/labels';
import { readAudiences, type Audience, type Audiences } from './conversions';
import { coverageOf, readTimeline } from './coverage';

/** The longest list that can be asked for. */
export const MAX_LABEL_ROWS = 200_000;

export interface LabelRow extends LabelValue, LabelSums {
  /** As stored: what `labelTrend` takes. */
  value: LabelValue;
  /** The row that stands for values beyond the daily cap. Its name is "other". */
  isOther: boolean;
  /** Countries only; null where unknown. */
  code: string | null;
  /** Events only. Null without visitors, and for "other", which mixes events. */
  conversionsPerVisitorDay: number | null;
  rateIsLowerBound: boolean;
}

export interface LabelBreakdown {
  rows: LabelRow[];
  /** Distinct values in the range, whatever the limit. */
  totalRows: number;
  total: number;
  /** Events only: what conversions are divided by. */
  visitorDays: number;
  measured: Coverage;
  /** Events only. */
  autoEvents: Partial<Record<AutoEvent, Coverage>>;
}

export interface LabelTrend {
  days: (LabelSums & { date: string })[];
  measured: Coverage;
}

const englishRegions = new Intl.DisplayNames('en', { type: 'region' });

function naming(label: Label, stored: string): Pick<LabelRow, 'name' | 'code' | 'isOther'> {
  if (stored === OTHER_VALUE.name) return { name: 'other', code: null, isOther: true };
  if (label !== 'country') return { name: stored, code: null, isOther: false };
  if (stored === UNKNOWN_COUNTRY) return { name: 'Unknown', code: null, isOther: false };
  return { name: englishRegions.of(stored) ?? stored, code: stored, isOther: false };
}

/** An automatic event has a switch of its own. A page can send `404` by hand too, while that is off. */
function audienceOf(audiences: Audiences, name: string): Audience {
  const automatic = autoEventOf(name);
  return automatic && (automatic !== 'notFound' || audiences.notFound.visitorDays)
    ? audiences[automatic]
    : audiences.event;
}

export async function labelBreakdown(scope: LabelScope, label: Label, limit: number): Promise<LabelBreakdown> {
  const [found, timeline] = await Promise.all([readTopValues(scope, label, limit), readTimeline(scope)]);
  const audiences = label === 'event' ? await readAudiences(scope, timeline) : undefined;
  const rows = found.map(({ totalRows, total, ...row }) => {
    const named = naming(label, row.name);
    const audience = audiences && !named.isOther ? audienceOf(audiences, row.name) : undefined;
    const { name, source, medium } = row;
    return {
      ...row,
      ...named,
      value: { name, source, medium },
      conversionsPerVisitorDay: audience?.visitorDays ? row.conversions / audience.visitorDays : null,
      rateIsLowerBound: audience?.isUpperBound ?? false,
    };
  });
  return {
    rows,
    totalRows: found[0]?.totalRows ?? 0,
    total: found[0]?.total ?? 0,
    visitorDays: audiences?.event.visitorDays ?? 0,
    measured: coverageOf(timeline, label),
    autoEvents: Object.fromEntries(
      (label === 'event' ? AUTO_EVENTS : []).map((name) => [name, coverageOf(timeline, name)]),
    ),
  };
}

/** Every day of the range. `only` narrows it by whichever fields it has; a country is named by its code. */
export async function labelTrend(scope: LabelScope, label: Label, only: Partial<LabelValue> = {}): Promise<LabelTrend> {
  const [found, timeline] = await Promise.all([readLabelDays(scope, label, only), readTimeline(scope)]);
  const byDay = new Map(found.map((row) => [row.day, row]));
  const days = daysOf(scope.range).map((day) => {
    const { count = 0, conversions = 0 } = byDay.get(day) ?? {};
    return { date: formatDay(day), count, conversions };
  });
  const measure = (label === 'event' && autoEventOf(only.name ?? '')) || label;
  return { days, measured: coverageOf(timeline, measure) };
}
