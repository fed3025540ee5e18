/** Imported users lie beside the bot's own sketches, never in them, so that an import can be undone. */
import { z } from 'zod';
import {
  botImport,
  botImportSummary,
  MAX_APPLIED_IMPORTS,
  MAX_UNDONE_IMPORTS,
  type BotImport,
  type ImportSketch,
} from '@/lib/bots/model/imports';
import { decodeSketch } from '@/lib/bots/store/sketch/codec';
import type { Registers } from '@/lib/bots/store/sketch/registers';
import { limitReached, notFound } from '@/lib/common/errors';
import { entryOf } from '@/lib/common/lists';
import { newId } from '@/lib/common/secrets';
import { bytesColumn, jsonColumn } from '@/lib/db/columns';
import type { Database, SqlReader } from '@/lib/db/database';
import { select, selectValues } from '@/lib/db/select';
import { deleteInSteps } from '@/lib/db/steps';
import { insertRow, insertRows, updateRows } from '@/lib/db/write-rows';
import { KEEPS_NO_LIFETIME } from './lifetime';
import type { BotWrite } from './lock';

const importRow = botImport.extend({
  summary: jsonColumn(botImportSummary),
  createdAt: z.number().transform((time) => new Date(time).toISOString()),
});

/** Latest first. */
export function listBotImports(db: SqlReader, botId: string): Promise<BotImport[]> {
  return select(db, importRow, 'SELECT * FROM "BotImport" WHERE "botId" = ? ORDER BY "createdAt" DESC', [botId]);
}

export function requireRoomForImport(imports: readonly BotImport[]): void {
  if (imports.filter(({ state }) => state === 'applied').length < MAX_APPLIED_IMPORTS) return;
  throw limitReached(`A bot keeps ${MAX_APPLIED_IMPORTS} imports. Undo one first.`, MAX_APPLIED_IMPORTS);
}

export async function addBotImport(
  { sql, botId }: BotWrite,
  { fileName, summary }: Pick<BotImport, 'fileName' | 'summary'>,
  sketches: readonly ImportSketch[],
  now: number,
): Promise<BotImport> {
  const earlier = await listBotImports(sql, botId);
  requireRoomForImport(earlier);
  // Two within a millisecond, or from instances whose clocks differ, keep their order.
  const createdAt = Math.max(now, ...earlier.map((each) => Date.parse(each.createdAt) + 1));
  const row = { botId, id: newId(), state: 'applied', fileName, summary: JSON.stringify(summary), createdAt };
  await insertRow(sql, 'BotImport', row);
  await insertRows(
    sql,
    { table: 'BotImportSketch', columns: ['botId', 'importId', 'channel', 'firstDay', 'lastMonth', 'bytes'] },
    sketches.map(({ channel, firstDay, lastMonth, bytes }) => [botId, row.id, channel, firstDay, lastMonth, bytes]),
  );
  return importRow.parse(row);
}

/** Deletes its sketches. Its record stays until it is among the oldest that were undone. */
export async function markBotImportUndone({ sql, botId }: BotWrite, id: string): Promise<BotImport> {
  const imports = await listBotImports(sql, botId);
  const found = imports.find((each) => each.id === id);
  if (!found) throw notFound('import');
  await updateRows(sql, 'BotImport', { botId, id }, { state: 'undone' });
  await sql.run('DELETE FROM "BotImportSketch" WHERE "botId" = ? AND "importId" = ?', [botId, id]);
  const othersUndone = imports.filter((each) => each.state === 'undone' && each !== found);
  for (const old of othersUndone.slice(MAX_UNDONE_IMPORTS - 1)) {
    await sql.run('DELETE FROM "BotImport" WHERE "botId" = ? AND "id" = ?', [botId, old.id]);
  }
  return { ...found, state: 'undone' };
}

const datedRow = z.object({ firstDay: z.number(), bytes: bytesColumn });

/** By the day on which they first came. Those from before `from` are all under the day before it. */
export async function readImportedUsers(db: SqlReader, botId: string, from: number): Promise<Map<number, Registers>> {
  const rows = await select(
    db,
    datedRow,
    `SELECT "firstDay", "bytes" FROM "BotImportSketch" WHERE "botId" = ? AND "channel" = ''`,
    [botId],
  );
  const days = new Map<number, Uint8Array[]>();
  for (const { firstDay, bytes } of rows) entryOf(days, Math.max(firstDay, from - 1), () => []).push(bytes);
  return new Map(Array.from(days, ([day, sketches]) => [day, decodeSketch(...sketches)]));
}

export function listImportedChannels(db: SqlReader, botId: string): Promise<string[]> {
  return selectValues(
    db,
    z.string(),
    `SELECT DISTINCT "channel" FROM "BotImportSketch" WHERE "botId" = ? AND "channel" <> ''`,
    [botId],
  );
}

/** Undefined where no import has users from that channel. */
export async function readImportedChannel(
  db: SqlReader,
  botId: string,
  channel: string,
): Promise<Registers | undefined> {
  const sketches = await selectValues(
    db,
    bytesColumn,
    `SELECT "bytes" FROM "BotImportSketch" WHERE "botId" = ? AND "channel" = ? AND "channel" <> ''`,
    [botId, channel],
  );
  return sketches.length ? decodeSketch(...sketches) : undefined;
}

/** Drops the users who were last seen before `month`. Does nothing while the bot has `keepLifetime`. */
export function deleteExpiredImports(db: Database, botId: string, month: number): Promise<void> {
  const where = `"botId" = ? AND "lastMonth" < ? AND ${KEEPS_NO_LIFETIME}`;
  return deleteInSteps(db, 'BotImportSketch', where, [botId, month, botId]);
}
