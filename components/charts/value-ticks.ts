import type { Series } from './series';

/** The highest thing drawn: bars stack, and bands and earlier periods count too. */
function peakOf(series: Series[]): number {
  const bars = series.filter(({ shape }) => shape === 'bar');
  const stacked = bars[0]?.values.map((_, at) => bars.reduce((sum, { values }) => sum + (values[at] ?? 0), 0)) ?? [];
  const drawn = series.flatMap(({ values, band, previous }) => [values, band?.high ?? [], previous?.values ?? []]);
  return [stacked, ...drawn].flat().reduce<number>((peak, value) => Math.max(peak, value ?? 0), 0);
}

/** Round values from zero to just above the data. Recharts' own either are not round or leave half the chart empty. */
export function valueTicks(series: Series[], maxSteps: number, smallestStep: number): number[] {
  const peak = peakOf(series);
  const rough = Math.max(smallestStep, peak / maxSteps);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
  return Array.from({ length: Math.max(1, Math.ceil(peak / step)) + 1 }, (_, index) => index * step);
}
