/** How long and how far pages were read: what is summed, and the figures that follow from the sums. */
import { z } from 'zod';
import { FULL_DEPTH, MAX_SECONDS_A_VIEW, READ_DEPTH, READ_SECONDS } from '@/lib/protocol/reading';

/** `depth` is in hundredths of a page. */
export const readingSums = z.object({
  measuredViews: z.number(),
  readViews: z.number(),
  seconds: z.number(),
  depth: z.number(),
});
export type ReadingSums = z.output<typeof readingSums>;
/** The backlog stores a sum by its place here, so add new ones at the end. */
export const READING_SUMS = readingSums.keyof().options;

export function totalOf(parts: Iterable<ReadingSums>): ReadingSums {
  const total = { measuredViews: 0, readViews: 0, seconds: 0, depth: 0 };
  for (const part of parts) for (const name of READING_SUMS) total[name] += part[name];
  return total;
}

export const reading = z
  .object({
    measuredViews: z.int().describe('Views that told how they were read. The other three are of these.'),
    secondsPerView: z.number().describe('Mean time that the page was visible and in use'),
    scrollDepth: z.number().describe('Mean of the furthest share of the page that was on screen, from 0 to 1'),
    readShare: z
      .number()
      .describe(`The share with ${READ_SECONDS} seconds and a depth of ${READ_DEPTH / FULL_DEPTH}, from 0 to 1`),
  })
  .nullable()
  .describe('Null where nothing was measured, and under a source, browser, system or device filter');
export type Reading = NonNullable<z.output<typeof reading>>;

export const READING_FIGURES = ['secondsPerView', 'scrollDepth', 'readShare'] as const;
export type ReadingFigure = (typeof READING_FIGURES)[number];

/** With fewer, one reader decides a page's figures, so a list sorted by them puts it after the others. */
export const MIN_RANKED_VIEWS = 10;

export function readingOf(sums: ReadingSums | undefined): Reading | null {
  if (!sums?.measuredViews) return null;
  const { measuredViews, seconds, depth, readViews } = sums;
  // A view that goes on past midnight adds to a day on which it is not a measured view, so each mean needs its limit.
  return {
    measuredViews,
    secondsPerView: Math.min(MAX_SECONDS_A_VIEW, seconds / measuredViews),
    scrollDepth: Math.min(1, depth / (FULL_DEPTH * measuredViews)),
    readShare: Math.min(1, readViews / measuredViews),
  };
}
