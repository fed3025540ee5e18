/** What a list shows of each page beside its views. Each map is by the hash that a page is listed under. */
import { z } from 'zod';
import { select } from '@/lib/db/select';
import { numberList } from '@/lib/db/sql-text';
import { WITHIN_SITE } from '@/lib/protocol/match';
import { FACETS } from '@/lib/sites/model/counters';
import { READING_SUMS, readingSums, type ReadingSums } from '@/lib/sites/model/reading';
import { pageFacetRowsSql } from './page-facets';
import { sumByPageSql } from './page-sets';
import type { Period } from './period';
import { readingRowsSql } from './reading';

const pageViews = z.object({ hash: z.number(), views: z.number() });

/**
 * Views whose source is not within the site, of the pages that `condition` picks and of any source or only `sources`.
 * Sources have always been kept by page, so this needs no counter of its own.
 */
export async function readArrivals(
  period: Period,
  condition: string,
  sources?: readonly number[],
): Promise<Map<number, number>> {
  const fromOutside = `"code" <> ${WITHIN_SITE} ${sources ? `AND "code" IN ${numberList(sources)}` : ''}`;
  const rows = pageFacetRowsSql(period, `"facet" = ${FACETS.source.id} AND ${fromOutside} AND ${condition}`);
  const pages = await select(period.db, pageViews, sumByPageSql(period.siteKey, rows, ['views']));
  return new Map(pages.map(({ hash, views }) => [hash, views]));
}

const pageReading = readingSums.extend({ hash: z.number() });

export async function readPageReading(period: Period, condition: string): Promise<Map<number, ReadingSums>> {
  const sums = sumByPageSql(period.siteKey, readingRowsSql(period, condition), READING_SUMS);
  return new Map((await select(period.db, pageReading, sums)).map((page) => [page.hash, page]));
}
