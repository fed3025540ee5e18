import { z } from 'zod';
import type { StoreUsage } from '@/lib/bots/store/sketch-store';
import { sum } from '@/lib/common/lists';
import type { SqlReader } from '@/lib/db/database';
import { select } from '@/lib/db/select';

const usageRow = z.object({ keys: z.number(), bytes: z.number() });

/** A sketch or a mark counts as a key. */
export async function readSavedUsage(db: SqlReader, botId: string): Promise<StoreUsage> {
  const rows = await select(
    db,
    usageRow,
    `SELECT COUNT(*) AS "keys", COALESCE(SUM(LENGTH("bytes")), 0) AS "bytes" FROM "BotSketch" WHERE "botId" = ? UNION ALL
     SELECT COUNT(*), COALESCE(SUM(LENGTH("bits") + LENGTH("name")), 0) FROM "BotMark" WHERE "botId" = ?`,
    [botId, botId],
  );
  return { keys: sum(rows, ({ keys }) => keys), bytes: sum(rows, ({ bytes }) => bytes), keysWithoutTtl: 0 };
}
