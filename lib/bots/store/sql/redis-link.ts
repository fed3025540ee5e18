/** A bot's link says that Redis was filled from this database, and to which revision. */
import type { SqlReader } from '@/lib/db/database';
import { exists } from '@/lib/db/select';
import { insertRow } from '@/lib/db/write-rows';
import type { BotWrite } from './lock';

export async function writeRedisLink({ sql, botId }: BotWrite, revision: number, savedAt: number): Promise<void> {
  const onConflict = `("botId") DO UPDATE SET "revision" = excluded."revision", "savedAt" = excluded."savedAt"
    WHERE excluded."revision" >= "BotRedisLink"."revision"`;
  await insertRow(sql, 'BotRedisLink', { botId, revision, savedAt }, onConflict);
}

export async function deleteRedisLink({ sql, botId }: BotWrite): Promise<void> {
  await sql.run('DELETE FROM "BotRedisLink" WHERE "botId" = ?', [botId]);
}

export function hasAnyRedisLink(db: SqlReader): Promise<boolean> {
  return exists(db, '"BotRedisLink"');
}
