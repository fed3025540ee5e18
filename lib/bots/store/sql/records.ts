import { z } from 'zod';
import {
  BOT_DEFAULTS,
  BOT_ID,
  BOT_ID_RULE,
  channelRule,
  type Bot,
  type BotSettings,
  type StoredBot,
  type WrongKey,
} from '@/lib/bots/model/bot';
import { invalid, notFound, RequestError } from '@/lib/common/errors';
import { hashSecret, newId, newSecret } from '@/lib/common/secrets';
import { requireUnchanged, type Expected } from '@/lib/common/unchanged';
import { booleanColumn, jsonColumn, sqlInstant, toRow } from '@/lib/db/columns';
import type { Database, SqlReader, SqlTransaction } from '@/lib/db/database';
import { removeFromResourceLists } from '@/lib/db/resource-lists';
import { select } from '@/lib/db/select';
import { placeholders } from '@/lib/db/sql-text';
import { writeStep } from '@/lib/db/steps';
import { insertRow, updateRows } from '@/lib/db/write-rows';

const KEY_PREFIX = 'ffb_';

const botRow = z.object({
  id: z.string(),
  timeZone: z.string(),
  retentionDays: z.number(),
  retentionMonths: z.number(),
  username: z.string().nullable(),
  channelRules: jsonColumn(z.array(channelRule)),
  commands: jsonColumn(z.array(z.string())),
  measureAudience: booleanColumn,
  keepLifetime: booleanColumn,
  telegramId: z.number().nullable(),
  simulated: booleanColumn,
  keptFromDay: z.number(),
  keptFromMonth: z.number(),
});

export function findBots(db: SqlReader, ids: readonly string[]): Promise<Bot[]> {
  return select(db, botRow, `SELECT * FROM "Bot" WHERE "id" IN (${placeholders(ids)})`, ids);
}

export async function findBot(db: SqlReader, id: string): Promise<Bot | null> {
  const [bot] = await findBots(db, [id]);
  return bot ?? null;
}

export async function requireBot(db: SqlReader, id: string): Promise<Bot> {
  const bot = await findBot(db, id);
  if (!bot) throw notFound('bot');
  return bot;
}

export function listBots(db: SqlReader): Promise<Bot[]> {
  return select(db, botRow, 'SELECT * FROM "Bot" ORDER BY "id"');
}

const joined = z.number().nullable();
const storedBotRow = botRow.extend({
  keyHash: z.string(),
  replacedKeyHash: z.string().nullable(),
  wrongKeyAt: z.number().nullable(),
  wrongKeyWasReplaced: booleanColumn.nullable(),
  generation: z.string().nullable(),
  lastEventAt: z.number().nullable(),
  linkRevision: joined,
  savedAt: joined,
  startedAt: joined,
  endsAt: joined,
  oneIn: joined,
});

/** Read afresh for every batch, so that a rotated key or a changed rule holds at once on every instance. */
export async function findStoredBot(db: SqlReader, id: string): Promise<StoredBot | null> {
  const [row] = await select(
    db,
    storedBotRow,
    `SELECT b.*, l."revision" AS "linkRevision", l."savedAt", a."startedAt", a."endsAt", a."oneIn" FROM "Bot" b
     LEFT JOIN "BotRedisLink" l ON l."botId" = b."id" LEFT JOIN "BotAudit" a ON a."botId" = b."id" WHERE b."id" = ?`,
    [id],
  );
  if (!row) return null;
  const { linkRevision, savedAt, startedAt, endsAt, oneIn, wrongKeyAt, wrongKeyWasReplaced, ...bot } = row;
  return {
    ...bot,
    wrongKey: wrongKeyAt === null ? null : { at: wrongKeyAt, wasReplaced: wrongKeyWasReplaced === true },
    link: linkRevision === null || savedAt === null ? null : { revision: linkRevision, savedAt },
    audit: startedAt === null || endsAt === null || oneIn === null ? null : { startedAt, endsAt, oneIn },
  };
}

export async function requireStoredBot(db: SqlReader, id: string): Promise<StoredBot> {
  const bot = await findStoredBot(db, id);
  if (!bot) throw notFound('bot');
  return bot;
}

export type NewBot = Pick<Bot, 'id'> & Partial<BotSettings & Pick<Bot, 'simulated'>>;

export async function createBot(db: Database, given: NewBot, now: number): Promise<{ bot: Bot; key: string }> {
  if (!BOT_ID.test(given.id)) throw invalid(`id: ${BOT_ID_RULE}`);
  const key = newSecret(KEY_PREFIX);
  const row = toRow({
    ...BOT_DEFAULTS,
    ...given,
    keyHash: hashSecret(key),
    generation: newId(),
    createdAt: sqlInstant(now),
  });
  return db.transaction(async (sql) => {
    const isAdded = await insertRow(sql, 'Bot', row, 'DO NOTHING');
    if (!isAdded) throw new RequestError(409, 'bot_exists', 'A bot with this id exists already.');
    return { bot: await requireBot(sql, given.id), key };
  });
}

/** Resolves to the bot as it was before. */
export async function writeBotSettings(
  sql: SqlTransaction,
  id: string,
  changes: Partial<Omit<Bot, 'id'>>,
  expected?: Expected,
): Promise<Bot> {
  // Locks the row, without raising the revision of the bot's counts.
  await sql.run('UPDATE "Bot" SET "revision" = "revision" WHERE "id" = ?', [id]);
  const before = await requireBot(sql, id);
  requireUnchanged(before, changes, expected);
  await updateRows(sql, 'Bot', { id }, toRow(changes));
  return before;
}

/** The old key stops working at once. */
export async function rotateKey(db: Database, id: string): Promise<string> {
  const key = newSecret(KEY_PREFIX);
  const isChanged = await db.transaction((sql) =>
    sql.run('UPDATE "Bot" SET "replacedKeyHash" = "keyHash", "keyHash" = ? WHERE "id" = ?', [hashSecret(key), id]),
  );
  if (!isChanged) throw notFound('bot');
  return key;
}

export async function writeWrongKey(sql: SqlTransaction, id: string, wrongKey: WrongKey | null): Promise<void> {
  const columns = { wrongKeyAt: wrongKey?.at ?? null, wrongKeyWasReplaced: wrongKey?.wasReplaced ?? null };
  await updateRows(sql, 'Bot', { id }, toRow(columns));
}

/** The bot's other rows go with it, by their foreign keys. */
export async function deleteBotRecord(db: Database, id: string): Promise<void> {
  await writeStep(db, async (sql) => {
    await sql.run('DELETE FROM "Bot" WHERE "id" = ?', [id]);
    await removeFromResourceLists(sql, { kind: 'bot', id });
  });
}
