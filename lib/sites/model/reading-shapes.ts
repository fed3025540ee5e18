/** What the queries of reading return. */
import { z } from 'zod';
import { MEASURE_STATES } from './measures';
import { reading } from './reading';
import { coverage, interval, trend } from './shapes';

const dates = z.object({ from: z.iso.date(), to: z.iso.date() });

export const readingSummary = z.object({
  reading,
  previous: dates.extend({ reading }).describe('The period before, in whole days'),
  measuredShare: z
    .number()
    .nullable()
    .describe('Of the views counted while this was on, the share that was measured, from 0 to 1; null without any'),
  coverage,
});
export type ReadingSummary = z.output<typeof readingSummary>;

export const readingTrend = z.object({
  interval: interval.exclude(['hour']),
  widened: trend.shape.widened,
  points: z.array(
    dates.extend({
      measured: z.enum(MEASURE_STATES).describe('Whether measuring was on'),
      unfinished: z.boolean().describe('It holds today'),
      reading,
    }),
  ),
});
export type ReadingTrend = z.output<typeof readingTrend>;
