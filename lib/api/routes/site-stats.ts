import { listTable } from '@/lib/api/csv-export';
import { defineRoute } from '@/lib/api/route';
import { rangeQuery } from '@/lib/api/schemas';
import * as shapes from '@/lib/sites/model/shapes';
import * as queries from '@/lib/sites/queries';
import { listSections } from '@/lib/sites/queries/sections';
import { requireSite } from '@/lib/sites/store/records';
import { address, sortedListQuery } from './site-schemas';
import { comparedQuery, filteredQuery, scopeOf } from './site-scope';

const interval = shapes.interval.optional().describe('Default: by the length of the range');

/** Without these rows a file's views would fall short of the site's, with nothing to say why. */
function remainingRows(list: shapes.PageList | shapes.SectionList, column: string): object[] {
  if (list.nextOffset !== null) return [];
  return Object.entries({
    '(unnamed pages)': 'unnamedPagesViews' in list ? list.unnamedPagesViews : 0,
    '(other pages)': list.otherPagesViews,
    '(deleted pages)': list.deletedPagesViews,
  }).flatMap(([name, views]) => (views > 0 ? [{ [column]: name, views }] : []));
}

export const siteStatsRoutes = [
  defineRoute({
    method: 'GET',
    path: '/sites/{siteId}/stats',
    summary: 'Views and distinct visitors of a range, and of each of its days',
    access: 'read',
    query: filteredQuery,
    reply: shapes.stats,
    handle: async (context) => queries.siteStats(await scopeOf(context)),
  }),
  defineRoute({
    method: 'GET',
    path: '/sites/{siteId}/headline',
    summary: 'The headline numbers beside the same span of the previous period',
    access: 'read',
    query: comparedQuery,
    reply: shapes.headline,
    handle: async (context) => queries.siteHeadline(await scopeOf(context)),
  }),
  defineRoute({
    method: 'GET',
    path: '/sites/{siteId}/trend',
    summary: 'Views and visitors by hour, day, week or month, with the previous period',
    access: 'read',
    query: comparedQuery.extend({ interval }),
    reply: shapes.trend,
    handle: async (context) => queries.siteTrend(await scopeOf(context), context.query.interval),
  }),
  defineRoute({
    method: 'GET',
    path: '/sites/{siteId}/summary',
    summary: 'The last 30 days, as the home page shows them',
    access: 'read',
    reply: shapes.sparkline,
    handle: async ({ services: { db, clock }, params }) =>
      queries.siteSparkline(db, await requireSite(db, params.siteId), clock()),
  }),
  defineRoute({
    method: 'GET',
    path: '/sites/{siteId}/pages',
    summary: 'Pages, the most viewed first',
    access: 'read',
    query: filteredQuery.extend(sortedListQuery.shape),
    reply: shapes.pageList,
    table: (list) => listTable(shapes.pageRow, [...list.rows, ...remainingRows(list, 'path')]),
    handle: async (context) => queries.listPages(await scopeOf(context), context.query),
  }),
  defineRoute({
    method: 'GET',
    path: '/sites/{siteId}/sections',
    summary: 'Named pages by the first segment of their path, the most viewed first',
    access: 'read',
    query: filteredQuery.extend(sortedListQuery.omit({ unnamed: true }).shape),
    reply: shapes.sectionList,
    table: (list) => listTable(shapes.sectionRow, [...list.rows, ...remainingRows(list, 'name')]),
    handle: async (context) => listSections(await scopeOf(context), context.query),
  }),
  defineRoute({
    method: 'GET',
    path: '/sites/{siteId}/pages/lookup',
    summary: 'The counts of one address, named or not',
    access: 'read',
    query: rangeQuery.extend({ address }),
    reply: shapes.pageLookup,
    handle: async (context) => queries.lookUpPage(await scopeOf(context), context.query.address),
  }),
  defineRoute({
    method: 'GET',
    path: '/sites/{siteId}/timings',
    summary: 'Percentiles, histograms and the trend of time to first byte and load time',
    access: 'read',
    query: rangeQuery.extend({ interval }),
    reply: shapes.timings,
    handle: async (context) => queries.siteTimings(await scopeOf(context), context.query.interval),
  }),
  defineRoute({
    method: 'GET',
    path: '/sites/{siteId}/loyalty',
    summary: 'Days since the last visit, and pages read in a day',
    access: 'read',
    query: rangeQuery,
    reply: shapes.loyalty,
    table: ({ daysSinceLastVisit, pagesPerDay }) => ({
      columns: ['histogram', 'from', 'to', 'visitorDays'],
      rows: Object.entries({ daysSinceLastVisit, pagesPerDay }).flatMap(([name, bins]) =>
        (bins ?? []).map(({ from, to, count }) => [name, from, to, count]),
      ),
    }),
    handle: async (context) => queries.siteLoyalty(await scopeOf(context)),
  }),
  defineRoute({
    method: 'GET',
    path: '/sites/{siteId}/trust',
    summary: 'The size of the errors that the site’s own data can measure, and when each thing was being measured',
    access: 'read',
    query: rangeQuery,
    reply: shapes.trust,
    handle: async (context) => queries.siteTrust(await scopeOf(context)),
  }),
];
