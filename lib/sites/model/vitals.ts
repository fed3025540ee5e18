import { z } from 'zod';
import { VITAL_SCALES, VITALS, type Vital } from '@/lib/protocol/vitals';
import { coverage, describedPage, interval } from './shapes';

/** They are kept as facets, for the site and by page, so no line of FACETS may take these ids. */
export const VITAL_FACET_IDS: Record<Vital, number> = { lcp: 20, inp: 21, cls: 22 };

/** With fewer, the 75th percentile is the slowest load or the one before it. */
export const MIN_VITAL_SAMPLES = 8;

export const RATINGS = ['good', 'needsImprovement', 'poor'] as const;
export type Rating = (typeof RATINGS)[number];

export function ratingOf(vital: Vital, value: number): Rating {
  const { good, poor } = VITAL_SCALES[vital];
  return value > poor ? 'poor' : value > good ? 'needsImprovement' : 'good';
}

const count = z.number().int();

const figure = z
  .object({
    p75: z.number().describe('By nearest rank, within 3%. Milliseconds for LCP and INP; CLS has no unit.'),
    samples: count.describe('Page loads that measured it'),
  })
  .nullable()
  .describe('Null where no page load measured it');
export type VitalFigure = z.infer<typeof figure>;

const figures = z.object({ lcp: figure, inp: figure, cls: figure });

const ratingCounts = z.object({ good: count, needsImprovement: count, poor: count });
export type RatingCounts = z.infer<typeof ratingCounts>;

export const vitals = figures.extend({
  ratings: z
    .object({ lcp: ratingCounts, inp: ratingCounts, cls: ratingCounts })
    .describe('Page loads by Google’s thresholds'),
  coverage,
});
export type Vitals = z.infer<typeof vitals>;

export const vitalsTrend = z.object({
  interval,
  widened: z.boolean().describe('One day was asked for, so the 13 before it are given too'),
  points: z.array(z.object({ from: z.string(), to: z.string(), ...figures.shape })),
});
export type VitalsTrend = z.infer<typeof vitalsTrend>;

export const slowestPages = z.object({
  sort: z.enum(VITALS),
  rows: z.array(describedPage.extend(figures.shape)),
  totalRows: count,
  nextOffset: count.nullable(),
});
export type SlowestPages = z.infer<typeof slowestPages>;
