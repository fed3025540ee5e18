import { daysOf, formatDay } from '@/lib/common/calendar';
import { UNKNOWN_COUNTRY } from '@/lib/sites/model/country';
import { OTHER_VALUE, type LabelValue } from '@/lib/sites/model/labels';
import type { Label } from '@/lib/sites/model/site';
import {
  readLabelDays,
  readTopValues,
  visitorDaysWithEvents,
  type LabelScope,
  type LabelSums,
} from '@/lib/sites/store/labels';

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
}

export interface LabelBreakdown {
  rows: LabelRow[];
  /** Distinct values in the range, whatever the limit. */
  totalRows: number;
  total: number;
  /** Events only: what conversions are divided by. */
  visitorDays: number;
}

export interface LabelDay extends LabelSums {
  date: string;
}

const englishRegions = new Intl.DisplayNames('en', { type: 'region' });

function naming(label: Label, stored: string): Pick<LabelRow, 'name' | 'code' | 'isOther'> {
  if (stored === OTHER_VALUE.name) return { name: 'other', code: null, isOther: true };
  if (label !== 'country') return { name: stored, code: null, isOther: false };
  if (stored === UNKNOWN_COUNTRY) return { name: 'Unknown', code: null, isOther: false };
  return { name: englishRegions.of(stored) ?? stored, code: stored, isOther: false };
}

export async function labelBreakdown(scope: LabelScope, label: Label, limit: number): Promise<LabelBreakdown> {
  const found = await readTopValues(scope, label, limit);
  const visitorDays = label === 'event' ? await visitorDaysWithEvents(scope) : 0;
  const rows = found.map(({ totalRows, total, ...row }) => {
    const named = naming(label, row.name);
    const conversionsPerVisitorDay = visitorDays && !named.isOther ? row.conversions / visitorDays : null;
    const { name, source, medium } = row;
    return { ...row, ...named, value: { name, source, medium }, conversionsPerVisitorDay };
  });
  return { rows, totalRows: found[0]?.totalRows ?? 0, total: found[0]?.total ?? 0, visitorDays };
}

/** Every day of the range. `only` narrows it by whichever fields it has; a country is named by its code. */
export async function labelTrend(scope: LabelScope, label: Label, only: Partial<LabelValue> = {}): Promise<LabelDay[]> {
  const found = await readLabelDays(scope, label, only);
  const byDay = new Map(found.map((row) => [row.day, row]));
  return daysOf(scope.range).map((day) => {
    const { count = 0, conversions = 0 } = byDay.get(day) ?? {};
    return { date: formatDay(day), count, conversions };
  });
}
