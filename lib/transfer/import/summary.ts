import { z } from 'zod';
import { ENCODINGS } from '@/lib/common/encodings';
import { COLUMN_ROLES } from './column-roles';
import { totalsOutcome } from './totals-summary';

export const IMPORT_KINDS = [
  'umami',
  'goatcounter',
  'plausible',
  'plausible-dashboard',
  'google-analytics',
  'matomo',
  'blog-counter',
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
 * - `visitsAsViews`: GoatCounter's JSON has visits, which were taken as views. Its browsers and systems are by UTC days.
 * - `repeatedPages`: a blog counter has several rows for one address. The largest was taken.
 * - `brokenText`: some addresses have bytes that the encoding does not explain.
 */
export const NOTES = [
  'repeatedDays',
  'visitorsFromPages',
  'looksPeriodic',
  'missingViews',
  'visitsAsViews',
  'repeatedPages',
  'brokenText',
] as const;
export type Note = (typeof NOTES)[number];

const count = z.number().int().nonnegative();
const date = z.iso.date();

const dateSpan = z.object({ from: date, to: date });
export type DateSpan = z.output<typeof dateSpan>;

const tableColumns = z.object({
  headings: z.array(z.string()),
  used: z.partialRecord(z.enum(COLUMN_ROLES), count).describe('The number of each column that was read, from 1.'),
});
export type TableColumns = z.output<typeof tableColumns>;

/** What was understood of a file. It does not depend on what the site already has. */
const fileSummary = z.object({
  kind: z.enum(IMPORT_KINDS),
  files: z.array(z.object({ name: z.string(), columns: z.array(z.string()), rows: count })),
  encoding: z.enum(ENCODINGS).optional().describe('As detected or named.'),
  table: tableColumns.optional().describe('Where the file is one table whose columns can be chosen.'),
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
  topPages: z.array(z.object({ path: z.string(), views: count, title: z.string().optional() })),
});
export type FileSummary = z.output<typeof fileSummary>;

/** What applying it does, or did, to the site. */
const importOutcome = z.object({
  importedDays: count,
  importedViews: count,
  skippedDays: z.array(date).describe('Days that the site counted itself. Its own counts stand.'),
  replacedDays: count.describe('Days taken over from earlier imports.'),
  totals: totalsOutcome.optional(),
});
export type ImportOutcome = z.output<typeof importOutcome>;

export const importSummary = fileSummary.extend(importOutcome.shape);
export type ImportSummary = z.output<typeof importSummary>;
