import { z } from 'zod';
import { listTable } from '@/lib/api/csv-export';
import { defineRoute } from '@/lib/api/route';
import { breakdown, breakdownRow, BREAKDOWNS, live, type BreakdownName } from '@/lib/sites/model/audience-shapes';
import { siteBreakdown } from '@/lib/sites/queries/breakdown';
import { liveViews } from '@/lib/sites/queries/live';
import { requireSite } from '@/lib/sites/store/records';
import { filteredQuery, scopeOf } from './site-scope';

const SUBJECTS: Record<BreakdownName, string> = {
  source: 'source',
  browser: 'browser',
  os: 'operating system',
  device: 'device: Mobile, Desktop or Other, from the operating system',
};

/** A file has no place for the reply's other fields, so each row says whether it is whole. */
const breakdownLine = breakdownRow.extend({ visitorDaysIsLowerBound: z.boolean() });

export const siteAudienceRoutes = [
  ...BREAKDOWNS.map((name) =>
    defineRoute({
      method: 'GET',
      path: `/sites/{siteId}/breakdown/${name}`,
      summary: `Views and visitor-days by ${SUBJECTS[name]}`,
      access: 'read',
      query: filteredQuery,
      reply: breakdown,
      table: ({ rows, visitorDaysIsLowerBound }) =>
        listTable(
          breakdownLine,
          rows.map((row) => ({ ...row, visitorDaysIsLowerBound })),
        ),
      handle: async (context) => siteBreakdown(await scopeOf(context), name),
    }),
  ),
  defineRoute({
    method: 'GET',
    path: '/sites/{siteId}/live',
    summary: 'Views in the last five minutes, and the last 30 by minute, with their pages and sources',
    access: 'read',
    reply: live,
    table: ({ byMinute, pages, sources }) => ({
      columns: ['list', 'name', 'views'],
      rows: [
        ...byMinute.map(({ startsAt, views }) => ['minute', startsAt, views]),
        ...pages.map(({ hash, path, views }) => ['page', path ?? `0x${hash}`, views]),
        ...sources.map(({ name, views }) => ['source', name, views]),
      ],
    }),
    handle: async ({ services: { db, clock }, params }) => liveViews(db, await requireSite(db, params.siteId), clock()),
  }),
];
