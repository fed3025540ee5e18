import type { Format } from '@/components/i18n/format';

/** One place on a chart's time axis. */
export interface ChartPoint {
  /** Short, for the axis. */
  label: string;
  /** In full, for the tooltip and the table. */
  title: string;
  /** The days whose notes it shows, as `YYYY-MM-DD`. Where several points share a day, the first shows them. */
  dates?: { from: string; to: string };
  /** Still being counted: the line to it is dashed. */
  unfinished?: boolean;
  /** Why this point is marked on the chart. */
  marks?: string[];
  /** Why its count is too low through a fault of the counting. Shaded, so that it does not pass for a finding. */
  losses?: string[];
}

type Values = (number | null)[];

/** Every list has one entry for each point. Null leaves a gap. */
export interface Series {
  name: string;
  values: Values;
  /** Default: an area if it is the only series, else a line. Bars stack. */
  shape?: 'area' | 'line' | 'bar';
  /** One of the six series colours. Default: by position. */
  colour?: number;
  /** Written with ≈. */
  approximate?: boolean;
  /** The interval that the truth lies in. */
  band?: { low: Values; high: Values };
  previous?: { values: Values; titles: string[] };
}

export function colourOf(series: Series, index: number): string {
  return `var(--color-series-${series.colour ?? (index % 6) + 1})`;
}

/** The point of a `YYYY-MM-DD` day. */
export function dayPoint(date: string, format: Format): ChartPoint {
  return { label: format.day(date, 'short'), title: format.day(date, 'full'), dates: { from: date, to: date } };
}

/** A value as the tooltip and the table write it, and its interval if that has any width. */
export function describeValue(
  series: Series,
  index: number,
  write: (value: number) => string,
): { value: string; interval?: string } {
  const [value, low, high] = [series.values[index], series.band?.low[index], series.band?.high[index]];
  if (value == null) return { value: '–' };
  const interval =
    low != null && high != null && write(low) !== write(high) ? `${write(low)}–${write(high)}` : undefined;
  return { value: `${series.approximate ? '≈' : ''}${write(value)}`, interval };
}
