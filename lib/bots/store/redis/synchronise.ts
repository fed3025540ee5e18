/** Decides which of a bot's keys to reconcile with the database: the changed, the missing, or after a loss all. */
import { addNotes, insertRows, listSketches, lockHistory } from '@/lib/bots/store/sql/rows';
import { botDay } from '@/lib/bots/local-time';
import { horizonOf, isKept } from '@/lib/bots/model/retention';
import { daysOf } from '@/lib/common/calendar';
import { MS_PER_MINUTE } from '@/lib/common/clock';
import { chunksOf } from '@/lib/common/lists';
import { auditKeys, countsKey, expiryOf, markKey, sketchKey, stateKey } from './keys';
import { reconcile, type Sides } from './reconcile';
import { READ_AUDIT, SETTLE } from './scripts';

const KEYS_PER_TRANSACTION = 100;
/** Marks can run to millions, and retries are of recent events, so only the newest are checked for eviction. */
const MARKS_CHECKED = 1_000;
/** A key this close to its expiry may have gone already, as the two clocks differ a little. */
const EXPIRY_SLACK_MS = 2 * MS_PER_MINUTE;
/** How old the time of the last save may be before a save that found nothing writes it down all the same. */
const SAVED_AT_SLACK_MS = MS_PER_MINUTE / 2;
const ANY_REVISION = -1;

/** The sketches and counters that the database holds and Redis should too. */
async function savedKeys({ db, bot, now }: Sides): Promise<string[]> {
  const horizon = horizonOf(bot, now + EXPIRY_SLACK_MS);
  const sketches = await listSketches(db, bot.id);
  const days = await db.query<{ day: number }>(
    `SELECT DISTINCT "day" FROM "BotCount" WHERE "botId" = ? AND "facet" = 'total' AND "day" >= ?`,
    [bot.id, horizon.day],
  );
  return [
    ...sketches.filter((ref) => isKept(ref, horizon)).map((ref) => sketchKey(bot.id, ref)),
    ...days.map(({ day }) => countsKey(bot.id, day)),
  ];
}

async function* savedMarkKeys({ db, bot }: Sides): AsyncGenerator<string[]> {
  for (let after: string | undefined = ''; after !== undefined;) {
    const rows: { name: string }[] = await db.query(
      'SELECT "name" FROM "BotMark" WHERE "botId" = ? AND "name" > ? ORDER BY "name" LIMIT 500',
      [bot.id, after],
    );
    after = rows.at(-1)?.name;
    if (rows.length) yield rows.map(({ name }) => markKey(bot.id, name));
  }
}

async function missingKeys(sides: Sides): Promise<string[]> {
  const { db, redis, bot, now } = sides;
  const marks = await db.query<{ name: string }>(
    `SELECT "name" FROM "BotMark" WHERE "botId" = ? AND "expiresAt" > ? ORDER BY "expiresAt" DESC LIMIT ${MARKS_CHECKED}`,
    [bot.id, now + EXPIRY_SLACK_MS],
  );
  const expected = [...(await savedKeys(sides)), ...marks.map(({ name }) => markKey(bot.id, name))];
  const missing: string[] = [];
  for (const keys of chunksOf(expected, 1_000)) {
    if ((await redis.call((client) => client.exists(keys))) === keys.length) continue;
    const found = await redis.call((client) => Promise.all(keys.map((key) => client.exists(key))));
    missing.push(...keys.filter((_, index) => !found[index]));
  }
  return missing;
}

async function settle({ redis, bot, now }: Sides, revision: number, from: number, saved: string[] = []): Promise<void> {
  const key = stateKey(bot.id);
  await redis.run(SETTLE, [key], now, [expiryOf(bot, key, now), revision, from, ...saved]);
}

/** Comes after `settle`: were the link ever ahead of a sound Redis, that would be taken for a loss. */
async function writeLink({ db, bot, now }: Sides, revision: number): Promise<void> {
  await db.transaction(async (sql) => {
    await lockHistory(sql, bot.id);
    await insertRows(
      sql,
      '"BotRedisLink" ("botId", "revision", "savedAt")',
      [[bot.id, revision, now]],
      `("botId") DO UPDATE SET "revision" = excluded."revision", "savedAt" = excluded."savedAt"
       WHERE excluded."revision" >= "BotRedisLink"."revision"`,
    );
  });
}

async function readState({ redis, bot }: Sides): Promise<{ revision: number; lastEventAt: number | undefined }> {
  const [revision, lastEventAt] = await redis.call((client) =>
    client.hmget(stateKey(bot.id), '#revision', '#lastEventAt'),
  );
  return { revision: Number(revision ?? ANY_REVISION), lastEventAt: lastEventAt ? Number(lastEventAt) : undefined };
}

/** A revision that the database has never reached means that it is the database that came back from an old copy. */
async function isAheadOfDatabase({ db, bot }: Sides, revision: number): Promise<boolean> {
  return (await db.query('SELECT 1 FROM "Bot" WHERE "id" = ? AND "revision" < ?', [bot.id, revision])).length > 0;
}

/**
 * Fills a Redis that is new to this bot, was emptied, or came back from an old copy. Intake waits for it, so that saved
 * marks still stop retries. Resolves to the revision that Redis is known to have reached.
 */
export async function fillIfNeeded(sides: Sides): Promise<number> {
  const { db, redis, bot, now } = sides;
  const { link } = bot;
  const state = await readState(sides);
  const hasLost = link !== null && state.revision < link.revision;
  if (link && !hasLost && !(await isAheadOfDatabase(sides, state.revision))) return link.revision;

  const revision = await db.transaction(async (sql) => {
    const catchUp = 'UPDATE "Bot" SET "revision" = ? WHERE "id" = ? AND "revision" < ?';
    await sql.run(catchUp, [state.revision, bot.id, state.revision]);
    const write = await lockHistory(sql, bot.id, state.lastEventAt);
    // Whatever came between the last save and the loss is gone.
    const gap = hasLost ? daysOf({ from: botDay(bot, Math.min(link.savedAt, now)), to: botDay(bot, now) }) : [];
    await addNotes(sql, bot.id, 'gap', gap);
    return write.revision;
  });
  async function fill(keys: readonly string[]): Promise<void> {
    for (const some of chunksOf(keys, KEYS_PER_TRANSACTION)) await reconcile(sides, some, { isFilling: true });
  }
  // The list of unsaved keys cannot be trusted either.
  for await (const keys of redis.scan(bot.id)) await fill(keys);
  for await (const keys of savedMarkKeys(sides)) await fill(keys);
  await fill(await savedKeys(sides));
  await settle(sides, revision, ANY_REVISION);
  await writeLink(sides, revision);
  return revision;
}

async function saveAudit({ db, redis, bot, now }: Sides): Promise<void> {
  if (!bot.audit || now >= bot.audit.endsAt) return;
  const [exact, estimate] = await redis.run<[number, number]>(READ_AUDIT, auditKeys(bot.id), now);
  if (!exact) return;
  const { startedAt } = bot.audit;
  await db.transaction((sql) =>
    sql.run('UPDATE "BotAudit" SET "exact" = ?, "estimate" = ? WHERE "botId" = ? AND "startedAt" = ?', [
      exact,
      estimate,
      bot.id,
      startedAt,
    ]),
  );
}

export async function synchronise(sides: Sides): Promise<void> {
  const { redis, bot, now } = sides;
  const start = await fillIfNeeded(sides);
  const options = { isFilling: false, lastEventAt: (await readState(sides)).lastEventAt };
  let revision = start;

  for (const keys of chunksOf(await missingKeys(sides), KEYS_PER_TRANSACTION)) await reconcile(sides, keys, options);
  let cursor = '0';
  do {
    const [next, pairs] = await redis.call((client) =>
      client.hscan(stateKey(bot.id), cursor, 'COUNT', KEYS_PER_TRANSACTION),
    );
    const unsaved = pairs.flatMap((key, at) => (at % 2 || key.startsWith('#') ? [] : [[key, pairs[at + 1] as string]]));
    for (const page of chunksOf(unsaved, KEYS_PER_TRANSACTION)) {
      revision = await reconcile(
        sides,
        page.map(([key]) => key as string),
        options,
      );
      await settle(sides, revision, start, page.flat());
    }
    cursor = next;
  } while (cursor !== '0');

  if (revision > start || Math.abs(now - (bot.link?.savedAt ?? now)) > SAVED_AT_SLACK_MS) {
    await settle(sides, revision, start);
    await writeLink(sides, revision);
  }
  await saveAudit(sides);
}
