import type { CounterTable } from '@/lib/db/database';

/** The tables of prisma/schema/counters.prisma that reports add to. */
export const COUNTER_TABLES = {
  siteTotal: { name: 'SiteTotal', keys: ['siteKey'], counts: ['views', 'visitors'] },
  siteDay: {
    name: 'SiteDay',
    keys: ['siteKey', 'day'],
    counts: ['views', 'visitors', 'newVisitors', 'viewsWithoutStorage', 'newPages'],
  },
  siteHour: { name: 'SiteHour', keys: ['siteKey', 'day', 'hour'], counts: ['views', 'visitors', 'newVisitors'] },
  siteMinute: { name: 'SiteMinute', keys: ['siteKey', 'minute'], counts: ['views'] },
  siteFacetDay: { name: 'SiteFacetDay', keys: ['siteKey', 'facet', 'day', 'code'], counts: ['count'] },
  pageTotal: { name: 'PageTotal', keys: ['siteKey', 'hash'], counts: ['views', 'visitorDays'] },
  pageDay: { name: 'PageDay', keys: ['siteKey', 'day', 'hash'], counts: ['views', 'visitors'] },
  pageFacetDay: { name: 'PageFacetDay', keys: ['siteKey', 'day', 'hash', 'facet', 'code'], counts: ['views'] },
} as const satisfies Record<string, CounterTable>;
