import { defineRoute } from '@/lib/api/route';
import { readingSummary, readingTrend } from '@/lib/sites/model/reading-shapes';
import { interval } from '@/lib/sites/model/shapes';
import * as queries from '@/lib/sites/queries/reading';
import { comparedQuery, pagesQuery, scopeOf } from './site-scope';

export const siteReadingRoutes = [
  defineRoute({
    method: 'GET',
    path: '/sites/{siteId}/reading',
    summary: 'Time, scroll depth and the share read, for the site, a section or a page, with their trend',
    access: 'read',
    query: pagesQuery.extend({
      monthsBack: comparedQuery.shape.monthsBack,
      interval: interval.optional().describe('Default: by the length of the range. Hours are given as days.'),
    }),
    reply: readingSummary.extend(readingTrend.shape),
    async handle(context) {
      const scope = await scopeOf(context);
      const [summary, trend] = await Promise.all([
        queries.summariseReading(scope),
        queries.readingTrend(scope, context.query.interval),
      ]);
      return { ...summary, ...trend };
    },
  }),
];
