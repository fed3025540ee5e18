import { z } from 'zod';
import type { SqlReader, SqlTransaction } from '@/lib/db/database';
import { select } from '@/lib/db/select';
import { insertRows, type Insertion } from '@/lib/db/write-rows';
import type { SiteRefusalReason } from '@/lib/sites/model/refusal';
import type { Scope } from '@/lib/sites/model/scope';
import type { Site } from '@/lib/sites/model/site';

export interface SiteRefusalCount {
  site: Site;
  day: number;
  reason: SiteRefusalReason;
  count: number;
  lastAt: number;
  host: string | null;
}

const REFUSAL_DAY: Insertion = {
  table: 'RefusalDay',
  columns: ['siteKey', 'day', 'reason', 'count', 'lastAt', 'host'],
  onConflict: `("siteKey", "day", "reason") DO UPDATE
    SET "count" = "RefusalDay"."count" + excluded."count", "lastAt" = excluded."lastAt", "host" = excluded."host"`,
};

/** No two may have the same site, day and reason. */
export async function addSiteRefusals(sql: SqlTransaction, counts: readonly SiteRefusalCount[]): Promise<void> {
  await insertRows(
    sql,
    REFUSAL_DAY,
    counts.map(({ site, day, reason, count, lastAt, host }) => [site.key, day, reason, count, lastAt, host]),
  );
}

const refusalRow = z.object({ reason: z.string(), count: z.number(), host: z.string().nullable(), lastAt: z.number() });

/** A row for each day and reason, the latest first. */
export function readRefusalsSince(db: SqlReader, siteKey: number, day: number): Promise<z.output<typeof refusalRow>[]> {
  return select(
    db,
    refusalRow,
    `SELECT "reason", "count", "host", "lastAt" FROM "RefusalDay" WHERE "siteKey" = ? AND "day" >= ?
     ORDER BY "lastAt" DESC, "reason"`,
    [siteKey, day],
  );
}

const reasonSum = refusalRow.pick({ reason: true, count: true });

/** The most frequent reason first. */
export function sumRefusals({ db, site, range }: Scope): Promise<z.output<typeof reasonSum>[]> {
  return select(
    db,
    reasonSum,
    `SELECT "reason", SUM("count") AS "count" FROM "RefusalDay" WHERE "siteKey" = ? AND "day" BETWEEN ? AND ?
     GROUP BY "reason" ORDER BY 2 DESC, 1`,
    [site.key, range.from, range.to],
  );
}
