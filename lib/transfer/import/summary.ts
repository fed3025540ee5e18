import { z } from 'zod';

export const IMPORT_KINDS = [
  'umami',
  'goatcounter',
  'plausible',
  'plausible-dashboard',
  'google-analytics',
  'spreadsheet',
  'page-totals',
] as const;
export type ImportKind = (typeof IMPORT_KINDS)[number];

export const SKIP_REASONS = ['event', 'bot', 'total', 'noCounts', 'noPage', 'laterTable'] as const;
export type SkipReason = (typeof SKIP_REASONS)[number];

/**
 * - `repeatedDays`: a day had several rows. Their views were added, and their largest visitor figure taken.
 * - `visitorsFromPages`: some days give visitors only by page. Their busiest page's figure was taken.
 * - `looksPeriodic`: the dates are a week or a month apart. Each row was put on the one day it names.
 * - `missingViews`: some rows have visitors and no figure for views, which was taken as 0.
 */
export const NOTES = ['repeatedDays', 'visitorsFromPages', 'looksPeriodic', 'missingViews'] as const;
export type Note = (typeof NOTES)[number];

const count = z.number().int().nonnegative();
const date = z.iso.date();

const dateSpan = z.object({ from: date, to: date });
export type DateSpan = z.output<typeof dateSpan>;

/** What was understood of a file. It does not depend on what the site already has. */
const fileSummary = z.object({
  kind: z.enum(IMPORT_KINDS),
  files: z.array(z.object({ name: z.string(), columns: z.array(z.string()), rows: count })),
  ignoredFiles: z.array(z.string()),
  skippedRows: z.array(z.object({ reason: z.enum(SKIP_REASONS), rows: count })),
  notes: z.array(z.enum(NOTES)),
  period: dateSpan.nullable().describe('Its first and last day, or the period that its totals are said to cover.'),
  days: count,
  views: count.describe('On those days.'),
  visitorDays: count,
  pages: count,
  undatedViews: count.describe('The sum of its page totals without dates.'),
  firstDays: z.array(z.object({ date, views: count, visitors: count })),
  topPages: z.array(z.object({ path: z.string(), views: count })),
});
export type FileSummary = z.output<typeof fileSummary>;

/** What applying it does, or did, to the site. */
const importOutcome = z.object({
  importedDays: count,
  importedViews: count,
  skippedDays: z.array(date).describe('Days that the site counted itself. Its own counts stand.'),
  replacedDays: count.describe('Days taken over from earlier imports.'),
});
export type ImportOutcome = z.output<typeof importOutcome>;

export const importSummary = fileSummary.extend(importOutcome.shape);
export type ImportSummary = z.output<typeof importSummary>;
