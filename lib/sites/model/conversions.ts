/** The replies about revenue, conversions and broken addresses. */
import { z } from 'zod';
import { coverage, describedPage } from './shapes';

/** What an event can be credited to. Each list is kept apart from the others. */
export const CONVERSION_LISTS = ['source', 'referrer', 'campaign', 'landing'] as const;
export type ConversionList = (typeof CONVERSION_LISTS)[number];

export const revenue = z
  .array(z.object({ currency: z.string(), amount: z.number().describe('In the currency’s major unit') }))
  .optional()
  .describe('One entry for each currency. Absent through a share link that was made without `showRevenue`.');
export type Revenue = NonNullable<z.infer<typeof revenue>>;

const outcome = z.object({
  events: z.int(),
  conversions: z.int().describe('Events that were a browser’s first of their name that day'),
  revenue,
});
export type Outcome = z.infer<typeof outcome>;

export const conversionRow = z.object({
  name: z.string().describe('A source, host or campaign, or a landing page’s path'),
  arrivals: z.int().describe('Page loads from outside the site in the range, whatever came of them'),
  ...outcome.shape,
  conversionRate: z
    .number()
    .nullable()
    .describe('Conversions for each arrival on the days when both were measured. It can pass 1.'),
  isUnknown: z
    .boolean()
    .describe('The row `Unknown`, of events with no remembered arrival. A campaign may have that name too.'),
  isOther: z.boolean().describe('The row `other`, of what went beyond a day’s limit'),
  page: describedPage.optional().describe('Landing pages only'),
});
export type ConversionRow = z.infer<typeof conversionRow>;

export const conversions = z.object({
  event: z.string(),
  by: z.enum(CONVERSION_LISTS),
  rows: z.array(conversionRow).describe('Most conversions first. `Unknown` comes last, whatever the limit.'),
  totalRows: z.int().describe('Whatever the limit'),
  total: outcome.describe('The event’s totals: all rows and `none` add up to them'),
  none: outcome.describe('Events after an arrival that had no referrer, or no campaign. Zero in the other two lists.'),
  rateIsLowerBound: z.boolean().describe('Arrivals or the event were measured for only part of some day'),
  measured: coverage,
});
export type Conversions = z.infer<typeof conversions>;

export const brokenPages = z.object({
  rows: z.array(describedPage.extend({ views: z.int().describe('Times it was not found') })),
  totalRows: z.int().describe('Whatever the limit'),
  otherPagesViews: z.int().describe('Of addresses beyond a day’s limit, which have no row'),
  measured: coverage,
});
export type BrokenPages = z.infer<typeof brokenPages>;
