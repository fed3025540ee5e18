import type { StoredBot } from './records';
import { countSavedUnion, lockHistory } from './rows';
import type { Entry, SketchStore } from '@/lib/bots/store/sketch-store';
import { createTurns } from '@/lib/bots/turns';
import type { Database } from '@/lib/db/database';
import { writeBatches } from './write-batches';

/** Keeps a transaction to tens of milliseconds, as on SQLite the websites' reports wait behind it. */
const ENTRIES_PER_TRANSACTION = 2_000;

interface Batch {
  bot: StoredBot;
  entries: readonly Entry[];
  now: number;
}

/** Counts straight into the history tables. Batches that arrive during a commit share the next one. */
export function createEmbeddedStore(db: Database): SketchStore {
  const commits = createTurns<Batch, number>(
    (botId, batches) =>
      db.transaction(async (sql) => {
        const now = Math.max(...batches.map((batch) => batch.now));
        const write = await lockHistory(sql, botId, now);
        // A Redis that was used before now falls behind, and must be filled again if it is ever used.
        if (batches.some(({ bot }) => bot.link)) await sql.run('DELETE FROM "BotRedisLink" WHERE "botId" = ?', [botId]);
        return writeBatches(
          write,
          batches.map(({ entries }) => entries),
          now,
        );
      }),
    ({ entries }) => entries.length / ENTRIES_PER_TRANSACTION,
  );
  const nothingOutsideTheDatabase = async (): Promise<void> => {};

  return {
    record: (bot, entries, now) => commits.join(bot.id, { bot, entries, now }),
    save: nothingOutsideTheDatabase,
    countUnion: (bot, sketches) => countSavedUnion(db, bot.id, sketches),
    dropSketches: nothingOutsideTheDatabase,
    dropAudit: nothingOutsideTheDatabase,
    dropBot: nothingOutsideTheDatabase,
    setExpiries: async () => 0,
    async usage(bot) {
      const rows = await db.query<{ keys: number; bytes: number | null }>(
        `SELECT COUNT(*) AS "keys", SUM(LENGTH("bytes")) AS "bytes" FROM "BotSketch" WHERE "botId" = ? UNION ALL
         SELECT COUNT(*), SUM(LENGTH("bits") + LENGTH("name")) FROM "BotMark" WHERE "botId" = ?`,
        [bot.id, bot.id],
      );
      const sum = (column: 'keys' | 'bytes'): number => rows.reduce((total, row) => total + (row[column] ?? 0), 0);
      return { keys: sum('keys'), bytes: sum('bytes'), keysWithoutTtl: 0 };
    },
    health: async () => ({ store: 'embedded', warnings: [], redis: null }),
    ping: async () => void (await db.query('SELECT 1')),
    close: () => commits.idle(),
  };
}
