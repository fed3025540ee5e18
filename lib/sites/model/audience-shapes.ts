/** What the breakdowns and the live view return. */
import { z } from 'zod';
import { DIMENSIONS, LIVE_MINUTES, RECENT_MINUTES } from './counters';
import { describedPage, sourceGroup } from './shapes';

const count = z.number().int();

/** A device is a group of systems. */
export const BREAKDOWNS = [...DIMENSIONS, 'device'] as const;
export type BreakdownName = (typeof BREAKDOWNS)[number];

const namedViews = z.object({ name: z.string(), views: count, group: sourceGroup.optional() });
export type NamedViews = z.infer<typeof namedViews>;

export const breakdownRow = namedViews.extend({
  visitorDays: count
    .nullable()
    .describe(
      'Browsers whose first view of a day this was, added up over the days. Null under a page or section filter, and ' +
        'in place of 0 where `visitorDaysIsLowerBound`.',
    ),
});

export const breakdown = z.object({
  rows: z.array(breakdownRow),
  groups: z.array(z.object({ group: sourceGroup, views: count })).describe('Sources only'),
  totalViews: count.describe('The sum of all rows'),
  unlistedImportedViews: count.describe('Imported views in no row, as their file lacked this breakdown'),
  visitorDaysSince: z.iso
    .date()
    .describe('The first day for which the site has `visitorDays`, whatever the range; today while it has none'),
  visitorDaysIsLowerBound: z
    .boolean()
    .describe('The range holds imported days, or visitors whom an earlier version counted without this breakdown'),
  missedVisitorDays: count.describe('The whole site’s visitor-days in the range that are in no row for that reason'),
});
export type Breakdown = z.infer<typeof breakdown>;

export const LIVE_PAGES = 50;

export const live = z.object({
  minutes: count.describe(`The span of \`views\`: ${LIVE_MINUTES}, the minute under way included`),
  views: count,
  previousViews: count.describe('The same span, just before'),
  recentMinutes: count.describe(`The span of all that follows: ${RECENT_MINUTES}, the minute under way included`),
  recentViews: count,
  byMinute: z
    .array(z.object({ startsAt: z.iso.datetime(), views: count }))
    .describe('Every minute, oldest first. The last is under way.'),
  pages: z.array(describedPage.extend({ views: count })).describe(`The ${LIVE_PAGES} most viewed in the whole span`),
  sources: z.array(namedViews).describe('Of the whole span. They are never counted together with pages by the minute.'),
});
export type Live = z.infer<typeof live>;
