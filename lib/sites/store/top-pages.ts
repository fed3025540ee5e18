import { z } from 'zod';
import { booleanColumn } from '@/lib/db/columns';
import { select } from '@/lib/db/select';
import { placeholders } from '@/lib/db/sql-text';
import { COUNTERS } from '@/lib/sites/model/counters';
import { GONE_PROBLEMS } from '@/lib/sites/model/titles';
import { sumByPageSql } from './page-sets';
import { pageRowsSql, type Period } from './period';

const titledPage = z.object({
  path: z.string(),
  title: z.string(),
  views: z.number(),
  needsSlash: booleanColumn.nullable().transform(Boolean),
});

/** The most viewed of the pages whose title came from the owner, or from the site while the page is still there. */
export function readTitledPages(period: Period, limit: number): Promise<z.output<typeof titledPage>[]> {
  const { db, siteKey } = period;
  const ofPage = (alias: string): string => `${alias}."siteKey" = ${siteKey} AND ${alias}."hash" = p."hash"`;
  return select(
    db,
    titledPage,
    `SELECT n."path", t."title", p."views", f."needsSlash"
     FROM (${sumByPageSql(siteKey, pageRowsSql(period, COUNTERS.pageDay), ['views'])}) AS p
     JOIN "PageName" n ON ${ofPage('n')} JOIN "PageTitle" t ON ${ofPage('t')} LEFT JOIN "TitleFetch" f ON ${ofPage('f')}
     WHERE p."views" > 0 AND (t."origin" = 'typed'
       OR t."origin" = 'fetched' AND COALESCE(f."problem", '') NOT IN (${placeholders(GONE_PROBLEMS)}))
     ORDER BY p."views" DESC, p."hash" LIMIT ?`,
    [...GONE_PROBLEMS, limit],
  );
}
