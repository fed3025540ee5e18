import { invalid, notFound, RequestError } from '@/lib/common/errors';
import { hashSecret, newSecret } from '@/lib/common/secrets';
import type { Database, SqlReader } from '@/lib/db/database';
import { isUniqueViolation } from '@/lib/db/prisma-errors';
import { BOT_DEFAULTS, BOT_ID, BOT_ID_RULE, type Bot, type BotSettings } from '@/lib/bots/model/bot';

const KEY_PREFIX = 'ffb_';

export interface AuditWindow {
  startedAt: number;
  endsAt: number;
  oneIn: number;
}

/** A bot with what the stores need to know. Never hand it to a page. */
export interface StoredBot extends Bot {
  keyHash: string;
  lastEventAt: number | null;
  /** Null until Redis has been filled from this database. */
  link: { revision: number; savedAt: number } | null;
  audit: AuditWindow | null;
}

/** Lists are JSON text, and SQLite gives booleans as 0 and 1. */
type BotRow = Omit<Bot, 'channelRules' | 'commands' | 'simulated'> & {
  channelRules: string;
  commands: string;
  simulated: boolean | number;
};

function toBot(row: BotRow): Bot {
  return {
    id: row.id,
    timeZone: row.timeZone,
    retentionDays: row.retentionDays,
    retentionMonths: row.retentionMonths,
    username: row.username,
    channelRules: JSON.parse(row.channelRules),
    commands: JSON.parse(row.commands),
    simulated: Boolean(row.simulated),
    keptFromDay: row.keptFromDay,
    keptFromMonth: row.keptFromMonth,
  };
}

export async function findBot(db: SqlReader, id: string): Promise<Bot | null> {
  const [row] = await db.query<BotRow>('SELECT * FROM "Bot" WHERE "id" = ?', [id]);
  return row ? toBot(row) : null;
}

export async function requireBot(db: SqlReader, id: string): Promise<Bot> {
  const bot = await findBot(db, id);
  if (!bot) throw notFound('bot');
  return bot;
}

export async function listBots(db: SqlReader): Promise<Bot[]> {
  return (await db.query<BotRow>('SELECT * FROM "Bot" ORDER BY "id"')).map(toBot);
}

type JoinedRow = BotRow &
  Pick<StoredBot, 'keyHash' | 'lastEventAt'> &
  Partial<AuditWindow> & { linkRevision: number | null; savedAt: number };

/** Read afresh for every batch, so that a rotated key or a changed rule holds at once on every instance. */
export async function findStoredBot(db: SqlReader, id: string): Promise<StoredBot | null> {
  const [row] = await db.query<JoinedRow>(
    `SELECT b.*, l."revision" AS "linkRevision", l."savedAt", a."startedAt", a."endsAt", a."oneIn" FROM "Bot" b
     LEFT JOIN "BotRedisLink" l ON l."botId" = b."id" LEFT JOIN "BotAudit" a ON a."botId" = b."id" WHERE b."id" = ?`,
    [id],
  );
  if (!row) return null;
  const { keyHash, lastEventAt, linkRevision, savedAt, startedAt = 0, endsAt = 0, oneIn } = row;
  return {
    ...toBot(row),
    keyHash,
    lastEventAt,
    link: linkRevision === null ? null : { revision: linkRevision, savedAt },
    audit: oneIn ? { startedAt, endsAt, oneIn } : null,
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
  const settings = { ...BOT_DEFAULTS, ...given };
  const key = newSecret(KEY_PREFIX);
  const data = {
    ...settings,
    channelRules: JSON.stringify(settings.channelRules),
    commands: JSON.stringify(settings.commands),
    keyHash: hashSecret(key),
    createdAt: new Date(now),
  };
  try {
    return { bot: toBot(await db.prisma.bot.create({ data })), key };
  } catch (error) {
    if (isUniqueViolation(error)) throw new RequestError(409, 'bot_exists', 'A bot with this id exists already.');
    throw error;
  }
}

/** The old key stops working at once. */
export async function rotateKey(db: Database, id: string): Promise<string> {
  const key = newSecret(KEY_PREFIX);
  const { count } = await db.prisma.bot.updateMany({ where: { id }, data: { keyHash: hashSecret(key) } });
  if (!count) throw notFound('bot');
  return key;
}
