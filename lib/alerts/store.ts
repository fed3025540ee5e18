/** The statements about alerts that do not go through Prisma, as the counting thread runs them when it starts. */
import { z } from 'zod';
import type { Database } from '@/lib/db/database';
import { select } from '@/lib/db/select';
import { updateRows } from '@/lib/db/write-rows';

const targetRow = z.object({ id: z.string(), name: z.string(), target: z.string() });

export function readTargets(db: Database): Promise<z.output<typeof targetRow>[]> {
  return select(db, targetRow, 'SELECT "id", "name", "target" FROM "AlertDestination"');
}

/** Does nothing where the target is no longer `before`. */
export async function replaceTarget(db: Database, id: string, before: string, after: string): Promise<void> {
  await db.transaction((sql) => updateRows(sql, 'AlertDestination', { id, target: before }, { target: after }));
}
