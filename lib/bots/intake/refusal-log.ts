import type { StoredBot, WrongKey } from '@/lib/bots/model/bot';
import type { BotRefusalReason } from '@/lib/bots/model/refusal';
import { writeWrongKey } from '@/lib/bots/store/sql/records';
import { addBotRefusals, type BotRefusalCount } from '@/lib/bots/store/sql/refusals';
import { MS_PER_QUARTER_HOUR, type Clock } from '@/lib/common/clock';
import { createBufferedCounts } from '@/lib/db/buffered-counts';
import type { Database } from '@/lib/db/database';

const WRITE_AFTER_MS = 250;

/** Tells operators why events are refused. */
export interface BotRefusalLog {
  note(botId: string, reason: BotRefusalReason, count?: number): void;
  noteWrongKey(botId: string, wasReplaced: boolean): void;
  /** Ends the warning that a wrong key began. It costs nothing where there is none. */
  noteRightKey(bot: StoredBot): void;
  flush(): Promise<void>;
  close(): Promise<void>;
}

interface KeyUse {
  botId: string;
  /** Null for the right key. */
  wrongKey: WrongKey | null;
  count: number;
}

export function createBotRefusalLog(db: Database, clock: Clock): BotRefusalLog {
  const refusals = createBufferedCounts<BotRefusalCount>(WRITE_AFTER_MS, async (counts) => {
    await db.transaction((sql) => addBotRefusals(sql, counts));
    return [];
  });
  // Only a bot's latest use of a key is written, so wrong keys between right ones cost no more writes than refusals do.
  const keyUses = createBufferedCounts<KeyUse>(WRITE_AFTER_MS, async (uses) => {
    for (const { botId, wrongKey } of uses) await db.transaction((sql) => writeWrongKey(sql, botId, wrongKey));
    return [];
  });
  /** Bots whose last key here was wrong, which their records may not say yet. */
  const lastKeyWrong = new Set<string>();

  function add(refusal: BotRefusalCount): void {
    const { botId, time, reason, incident } = refusal;
    refusals.add(`${botId} ${Math.floor(time / MS_PER_QUARTER_HOUR)} ${reason} ${incident}`, refusal);
  }

  return {
    note: (botId, reason, count = 1) => add({ botId, time: clock(), reason, count }),
    noteWrongKey(botId, wasReplaced) {
      const time = clock();
      add({ botId, time, reason: 'wrong_key', incident: wasReplaced ? 'old_key' : undefined, count: 1 });
      lastKeyWrong.add(botId);
      keyUses.add(botId, { botId, wrongKey: { at: time, wasReplaced }, count: 1 });
    },
    noteRightKey({ id: botId, wrongKey }) {
      if (lastKeyWrong.delete(botId) || wrongKey) keyUses.add(botId, { botId, wrongKey: null, count: 1 });
    },
    flush: async () => void (await Promise.all([refusals.flush(), keyUses.flush()])),
    close: async () => void (await Promise.all([refusals.close(), keyUses.close()])),
  };
}
