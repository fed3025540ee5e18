/** The typed part of a baseline. */
import { z } from 'zod';
import type { SqlReader } from '@/lib/db/database';
import { select, selectTotal } from '@/lib/db/select';
import type { TypedCounts } from '@/lib/sites/model/baseline';
import { IS_TYPED, PAGE_BASELINE, SITE_BASELINE } from './baselines';

const typedCounts = z.object({ views: z.number(), visitors: z.number() });
const typedPageRow = typedCounts.extend({ hash: z.number(), path: z.string().nullable() });

const TYPED = '"startViews" AS "views", "startVisitors" AS "visitors"';

export async function readSiteStart(db: SqlReader, siteKey: number): Promise<TypedCounts> {
  const [counts] = await select(db, typedCounts, `SELECT ${TYPED} FROM "${SITE_BASELINE}" WHERE "siteKey" = ?`, [
    siteKey,
  ]);
  return counts ?? { views: 0, visitors: 0 };
}

export function readPageStarts(db: SqlReader, siteKey: number): Promise<z.output<typeof typedPageRow>[]> {
  return select(
    db,
    typedPageRow,
    `SELECT b."hash", n."path", ${TYPED} FROM "${PAGE_BASELINE}" b
     LEFT JOIN "PageName" n ON n."siteKey" = b."siteKey" AND n."hash" = b."hash"
     WHERE b."siteKey" = ? AND ${IS_TYPED} ORDER BY "startViews" DESC, b."hash"`,
    [siteKey],
  );
}

export function countOtherPageStarts(db: SqlReader, siteKey: number, hash: number): Promise<number> {
  return selectTotal(
    db,
    `SELECT COUNT(*) FROM "${PAGE_BASELINE}" WHERE "siteKey" = ? AND "hash" <> ? AND ${IS_TYPED}`,
    [siteKey, hash],
  );
}
