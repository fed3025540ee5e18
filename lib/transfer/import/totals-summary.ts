import { z } from 'zod';

export const LISTED_FILES = 5;

const count = z.number().int().nonnegative();

const repeatable = z.enum(['typed', 'totals', 'days']);
export type Repeatable = z.output<typeof repeatable>;

export const totalsOutcome = z
  .object({
    replacedPages: count.describe('Pages whose totals from earlier imports stop counting.'),
    replacedViews: count.describe('The sum of those totals.'),
    replacedSiteViews: count.describe('The part of that sum which leaves the site’s all-time views.'),
    replacedFiles: z.array(z.string()).describe(`The first ${LISTED_FILES} of the imports that they came from.`),
    newViews: count.describe('This file’s totals for those pages.'),
    typedPages: count.describe('Its pages whose typed starting count replaces their total.'),
    typedSiteViews: count.describe('The site’s typed starting count, where the file has totals without dates.'),
    mayRepeat: z
      .array(repeatable)
      .optional()
      .describe(
        'What it adds to that may be the same views: the site’s typed count or totals, for days; imported days, for totals.',
      ),
  })
  .describe('How it meets totals without dates and typed counts that the site has. Absent where it meets none.');
export type TotalsOutcome = z.output<typeof totalsOutcome>;
