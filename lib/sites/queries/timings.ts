import { datesOf, type DayRange } from '@/lib/common/calendar';
import { decodeTiming, encodeTiming, NOT_MEASURED, STILL_LOADING } from '@/lib/protocol/timing';
import { FACETS } from '@/lib/sites/model/counters';
import { within } from '@/lib/sites/model/days';
import { countBetween, type CodeCount } from '@/lib/sites/model/histogram';
import type { Scope } from '@/lib/sites/model/scope';
import type { Interval, Percentile, Percentiles, Timing, Timings } from '@/lib/sites/model/shapes';
import { readHistogram } from '@/lib/sites/store/facets';
import { readPeriod, type Period } from '@/lib/sites/store/period';
import { bucketsOf, defaultInterval, withoutHours } from './intervals';

export type TimingName = 'timeToFirstByte' | 'loadTime';

const BIN_STARTS_MS: Record<TimingName, number[]> = {
  timeToFirstByte: [0, 50, 100, 200, 300, 500, 800, 1_200, 1_800, 3_000],
  loadTime: [0, 250, 500, 750, 1_000, 1_500, 2_000, 3_000, 5_000, 10_000],
};

/** By nearest rank. An unfinished load has the highest code, so it ranks as the slowest. */
function percentilesOf(histogram: readonly CodeCount[]): Percentiles {
  const measured = histogram.filter(({ code }) => code !== NOT_MEASURED);
  const samples = countBetween(measured, 0, STILL_LOADING);
  const at = (percent: number): Percentile => {
    let remaining = Math.ceil((samples * percent) / 100);
    const found = samples ? measured.find(({ count }) => (remaining -= count) <= 0) : undefined;
    if (!found) return null;
    const milliseconds = decodeTiming(found.code);
    return milliseconds === null ? 'unfinished' : Math.round(milliseconds);
  };
  return { samples, p50: at(50), p75: at(75), p95: at(95) };
}

export async function readPercentiles(period: Period, name: TimingName, range = period.range): Promise<Percentiles> {
  return percentilesOf(within(period.days, range).length ? await readHistogram(period, FACETS[name], range) : []);
}

async function timingOf(period: Period, name: TimingName, range: DayRange): Promise<Timing> {
  const counts = await readHistogram(period, FACETS[name], range);
  const histogram = BIN_STARTS_MS[name].map((fromMs, index, starts) => {
    const toMs = starts[index + 1] ?? null;
    const end = toMs === null ? STILL_LOADING : encodeTiming(toMs);
    return { fromMs, toMs, count: countBetween(counts, encodeTiming(fromMs), end - 1) };
  });
  return { ...percentilesOf(counts), unfinished: countBetween(counts, STILL_LOADING), histogram };
}

/** Of the whole site: timings are not kept by page or dimension. */
export async function siteTimings(scope: Scope, wanted: Interval = defaultInterval(scope.range)): Promise<Timings> {
  const { range, interval, widened } = withoutHours(scope.range, wanted);
  const period = await readPeriod({ ...scope, range });
  const points = [];
  for (const bucket of bucketsOf(range, interval)) {
    const [timeToFirstByte, loadTime] = await Promise.all([
      readPercentiles(period, 'timeToFirstByte', bucket),
      readPercentiles(period, 'loadTime', bucket),
    ]);
    points.push({ ...datesOf(bucket), timeToFirstByte, loadTime });
  }
  return {
    timeToFirstByte: await timingOf(period, 'timeToFirstByte', scope.range),
    loadTime: await timingOf(period, 'loadTime', scope.range),
    interval,
    widened,
    points,
  };
}
