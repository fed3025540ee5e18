/** The range and filter that a site's reports are asked for. */
import { z } from 'zod';
import { rangeQuery, resolveRange } from '@/lib/api/schemas';
import type { Services } from '@/lib/api/services';
import { SOURCE_GROUPS } from '@/lib/protocol/codes';
import { dayNumber } from '@/lib/protocol/day';
import { DEVICES } from '@/lib/sites/model/devices';
import type { Scope } from '@/lib/sites/model/scope';
import { MAX_ADDRESS_LENGTH } from '@/lib/sites/names/page-names';
import { findFilter } from '@/lib/sites/queries/filter';
import { requireSite } from '@/lib/sites/store/records';

/** The months of the longest range. */
const MAX_MONTHS_BACK = 241;

const name = z.string().max(64).optional();

/** For what is kept by page and by nothing else. */
export const pagesQuery = rangeQuery.extend({
  page: name.describe('Only the page with this hash, and those merged with it. One filter at a time.'),
  section: z
    .string()
    .max(MAX_ADDRESS_LENGTH)
    .optional()
    .describe(
      'Only the named pages under this path, by whole segments: /guide takes /guide and /guide/a, not /guidebook. ' +
        'Its visitors are a lower bound: each day’s are those of its busiest page.',
    ),
});

export const filteredQuery = pagesQuery.extend({
  source: name.describe('Only the source with this name'),
  sourceGroup: name.describe(`Only one group of sources: ${SOURCE_GROUPS.join(', ')}`),
  browser: name.describe('Only the browser with this name'),
  os: name.describe('Only the system with this name'),
  device: name.describe(`Only one kind of device: ${DEVICES.join(', ')}`),
});

export const comparedQuery = filteredQuery.extend({
  monthsBack: z.coerce
    .number()
    .int()
    .min(1)
    .max(MAX_MONTHS_BACK)
    .optional()
    .describe('Compare with the same dates this many months earlier. Default: with as many days just before.'),
});

export async function scopeOf(context: {
  services: Services;
  params: { siteId: string };
  query: z.output<typeof comparedQuery>;
}): Promise<Scope> {
  const { db, clock } = context.services;
  const site = await requireSite(db, context.params.siteId);
  const now = clock();
  const range = resolveRange(context.query, dayNumber(now, site.timeZone));
  return {
    db,
    site,
    now,
    range,
    filter: await findFilter(db, site, context.query),
    monthsBack: context.query.monthsBack,
  };
}
