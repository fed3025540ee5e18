/** Shapes that the routes of sites share. */
import { z } from 'zod';
import { RequestError } from '@/lib/common/errors';
import { PAGE_SORTS, SORT_ORDERS } from '@/lib/sites/model/page-order';
import { MIN_RANKED_VIEWS } from '@/lib/sites/model/reading';
import { MAX_ADDRESS_LENGTH } from '@/lib/sites/names/page-names';
import { DEFAULT_PAGE_ROWS, MAX_PAGE_ROWS } from '@/lib/sites/queries/pages';

export const address = z.string().trim().min(1).max(MAX_ADDRESS_LENGTH).describe('A URL, or a path such as /about');

export function confirmation(what: string): z.ZodObject<{ confirm: z.ZodString }> {
  return z.object({ confirm: z.string().trim().max(MAX_ADDRESS_LENGTH).describe(`${what}, typed out`) });
}

export function notConfirmed(phrase: string): RequestError {
  return new RequestError(
    400,
    'not_confirmed',
    `Nothing was deleted. To confirm, send "confirm": ${JSON.stringify(phrase)}.`,
  );
}

export const pageListQuery = z.object({
  search: z.string().max(MAX_ADDRESS_LENGTH).optional().describe('Part of a path, a whole address, or a hash'),
  unnamed: z.stringbool().optional().describe('Only pages without a name'),
  offset: z.coerce.number().int().min(0).max(1_000_000_000).default(0),
  limit: z.coerce.number().int().min(1).max(MAX_PAGE_ROWS).default(DEFAULT_PAGE_ROWS),
});

export const sortedListQuery = pageListQuery.extend({
  search: pageListQuery.shape.search.describe(
    'Part of a path or title, a whole address, a hash, or a section such as /guide/*',
  ),
  sort: z
    .enum(PAGE_SORTS)
    .default('views')
    .describe(
      `Rows without the figure come last, and before them those that had under ${MIN_RANKED_VIEWS} measured views`,
    ),
  order: z.enum(SORT_ORDERS).default('desc'),
  skipEmpty: z.stringbool().optional().describe('Leave out rows without the figure that is sorted by'),
});
