/** Addresses that are listed as one page, such as `/install` and `/install.html`. */
import { z } from 'zod';
import { pageName } from './shapes';

export const MAX_MERGES = 10_000;
/** Each view of a merged page reads the counters of all its addresses. */
export const MAX_MERGES_PER_PAGE = 50;

export const merge = z.object({
  from: pageName.describe('The address that has no row of its own'),
  into: pageName.describe('The page that it is listed under'),
});
export type Merge = z.infer<typeof merge>;
