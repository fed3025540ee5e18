import { z } from 'zod';
import { defineRoute } from '@/lib/api/route';
import { VITALS } from '@/lib/protocol/vitals';
import { interval } from '@/lib/sites/model/shapes';
import { MIN_VITAL_SAMPLES, RATINGS, slowestPages, vitals, vitalsTrend } from '@/lib/sites/model/vitals';
import {
  DEFAULT_SLOWEST_PAGES,
  listSlowestPages,
  MAX_SLOWEST_PAGES,
  siteVitals,
  siteVitalsTrend,
} from '@/lib/sites/queries/vitals';
import { pageListQuery } from './site-schemas';
import { pagesQuery, scopeOf } from './site-scope';

export const vitalsRoutes = [
  defineRoute({
    method: 'GET',
    path: '/sites/{siteId}/vitals',
    summary: 'The 75th percentile of each Core Web Vital, for the site, a section or a page',
    access: 'read',
    query: pagesQuery,
    reply: vitals,
    table: (reply) => ({
      columns: ['vital', 'p75', 'samples', ...RATINGS],
      rows: VITALS.map((vital) => {
        const figure = reply[vital];
        const ratings = RATINGS.map((rating) => figure && reply.ratings[vital][rating]);
        return [vital, figure?.p75, figure?.samples, ...ratings];
      }),
    }),
    handle: async (context) => siteVitals(await scopeOf(context)),
  }),
  defineRoute({
    method: 'GET',
    path: '/sites/{siteId}/vitals/trend',
    summary: 'Core Web Vitals by day, week or month',
    access: 'read',
    query: pagesQuery.extend({ interval: interval.optional().describe('Default: by the length of the range') }),
    reply: vitalsTrend,
    handle: async (context) => siteVitalsTrend(await scopeOf(context), context.query.interval),
  }),
  defineRoute({
    method: 'GET',
    path: '/sites/{siteId}/vitals/pages',
    summary: `Pages, the slowest first. Those with fewer than ${MIN_VITAL_SAMPLES} samples come last`,
    access: 'read',
    query: pagesQuery.extend({
      sort: z.enum(VITALS).default('lcp').describe('Pages that have no sample of it are left out'),
      offset: pageListQuery.shape.offset,
      limit: z.coerce.number().int().min(1).max(MAX_SLOWEST_PAGES).default(DEFAULT_SLOWEST_PAGES),
    }),
    reply: slowestPages,
    handle: async (context) => listSlowestPages(await scopeOf(context), context.query),
  }),
];
