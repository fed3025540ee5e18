/** Tokens, invitations and alerts name sites and bots in a JSON column, `resources`, which no foreign key follows. */
import { z } from 'zod';
import { sameResource, type Resource } from '@/lib/common/resource';
import { jsonColumn } from './columns';
import type { SqlTransaction } from './database';
import { select } from './select';
import { currentTables } from './tables';
import { updateRows } from './write-rows';

const listRow = z.object({
  id: z.string(),
  resources: jsonColumn(z.array(z.object({ kind: z.enum(['site', 'bot']), id: z.string() }))),
});

/** Takes a resource out of every list, so that none reaches another that is later given its id. */
export async function removeFromResourceLists(sql: SqlTransaction, resource: Resource): Promise<void> {
  const tables = currentTables().filter(({ columns }) => columns.some(({ name }) => name === 'resources'));
  for (const { name } of tables) {
    const rows = await select(sql, listRow, `SELECT "id", "resources" FROM "${name}" WHERE "resources" IS NOT NULL`);
    for (const { id, resources } of rows) {
      const kept = resources.filter((each) => !sameResource(each, resource));
      if (kept.length < resources.length) await updateRows(sql, name, { id }, { resources: JSON.stringify(kept) });
    }
  }
}
