/**
 * The sketch that outlives retention. It takes in only what expires, and never a day that is still kept, so it makes
 * nobody known before the day they came. Lifetime users are its union with the sketches that are kept.
 */
import { z } from 'zod';
import { isKept, type Horizon } from '@/lib/bots/model/retention';
import { ALL_USERS, daysOfSketch, type SketchRef } from '@/lib/bots/model/sketch-ref';
import { decodeSketch, encodeSketch } from '@/lib/bots/store/sketch/codec';
import { mergeRegisters, type Registers } from '@/lib/bots/store/sketch/registers';
import { bytesColumn } from '@/lib/db/columns';
import type { Database, SqlReader } from '@/lib/db/database';
import { select } from '@/lib/db/select';
import { deleteInSteps, writeStep } from '@/lib/db/steps';
import { insertRow } from '@/lib/db/write-rows';
import { lockBotRecord } from './lock';
import { readSketch } from './sketches';

/** The columns are explained in prisma/schema/lifetime.prisma. */
export interface Lifetime {
  sinceDay: number;
  wholeFromDay: number;
  lastDay: number;
  registers: Registers;
}

/** Takes the bot's id. A job may hold settings that have changed since, so what deletes asks the database itself. */
export const KEEPS_NO_LIFETIME = 'EXISTS (SELECT 1 FROM "Bot" WHERE "id" = ? AND NOT "keepLifetime")';

const lifetimeRow = z.object({
  sinceDay: z.number(),
  wholeFromDay: z.number(),
  lastDay: z.number(),
  bytes: bytesColumn,
});

export async function readLifetime(db: SqlReader, botId: string): Promise<Lifetime | undefined> {
  const [row] = await select(db, lifetimeRow, 'SELECT * FROM "BotLifetime" WHERE "botId" = ?', [botId]);
  if (!row) return undefined;
  const { bytes, ...days } = row;
  return { ...days, registers: decodeSketch(bytes) };
}

/** Takes in those of the bot's `sketches` that are before `horizon`. Safe to repeat, so call it before they are deleted. */
export async function addToLifetime(
  db: Database,
  botId: string,
  sketches: readonly SketchRef[],
  horizon: Horizon,
): Promise<void> {
  const ofAllUsers = sketches.filter(({ field }) => field === ALL_USERS);
  const expired = ofAllUsers.filter((ref) => !isKept(ref, horizon));
  if (!expired.length) return;
  const expiredDays = expired.filter(({ span }) => span === 'day').map(({ period }) => period);

  await writeStep(db, async (sql) => {
    await lockBotRecord(sql, botId);
    const saved = await Promise.all(expired.map((ref) => readSketch(sql, botId, ref)));
    const registers = decodeSketch(...saved.filter((bytes) => bytes !== undefined));
    const before = await readLifetime(sql, botId);
    if (before) mergeRegisters(registers, before.registers);
    const row = {
      botId,
      sinceDay: Math.min(...ofAllUsers.map((ref) => daysOfSketch(ref).from)),
      wholeFromDay: Math.min(horizon.day, ...expiredDays),
      lastDay: Math.max(before?.lastDay ?? 0, ...expired.map((ref) => daysOfSketch(ref).to)),
      bytes: encodeSketch(registers),
    };
    const onConflict = '("botId") DO UPDATE SET "lastDay" = excluded."lastDay", "bytes" = excluded."bytes"';
    await insertRow(sql, 'BotLifetime', row, onConflict);
  });
}

/** Does nothing while the bot has `keepLifetime`. */
export function deleteLifetime(db: Database, botId: string): Promise<void> {
  return deleteInSteps(db, 'BotLifetime', `"botId" = ? AND ${KEEPS_NO_LIFETIME}`, [botId, botId]);
}
