/** The statements about accounts that do not go through Prisma: a counter, and what the counting thread runs. */
import { z } from 'zod';
import type { Database } from '@/lib/db/database';
import { select, selectOne } from '@/lib/db/select';

const attemptWindow = z.object({ attempts: z.number(), resetsAt: z.number() });
export type AttemptWindow = z.output<typeof attemptWindow>;

export function countAttempt(db: Database, key: string, now: number, windowMs: number): Promise<AttemptWindow> {
  return db.transaction(async (sql) => {
    await sql.run('DELETE FROM "Throttle" WHERE "resetsAt" <= ?', [now]);
    return selectOne(
      sql,
      attemptWindow,
      `INSERT INTO "Throttle" ("key", "attempts", "resetsAt") VALUES (?, 1, ?)
       ON CONFLICT ("key") DO UPDATE SET "attempts" = "Throttle"."attempts" + 1 RETURNING "attempts", "resetsAt"`,
      [key, now + windowMs],
    );
  });
}

const tokenRow = z.object({ userId: z.string().nullable(), scope: z.string(), resources: z.string().nullable() });

/** A token can open the metrics, which the counting thread serves. */
export async function findTokenRow(db: Database, tokenHash: string): Promise<z.output<typeof tokenRow> | undefined> {
  const [row] = await select(
    db,
    tokenRow,
    'SELECT "userId", "scope", "resources" FROM "ApiToken" WHERE "tokenHash" = ?',
    [tokenHash],
  );
  return row;
}
