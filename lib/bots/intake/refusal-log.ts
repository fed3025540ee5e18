import type { BotRefusalReason } from '@/lib/bots/model/refusal';
import { addBotRefusals, type BotRefusalCount } from '@/lib/bots/store/sql/refusals';
import { MS_PER_QUARTER_HOUR, type Clock } from '@/lib/common/clock';
import { createBufferedCounts } from '@/lib/db/buffered-counts';
import type { Database } from '@/lib/db/database';

const WRITE_AFTER_MS = 250;

/** Tells operators why events are refused. */
export interface BotRefusalLog {
  note(botId: string, reason: BotRefusalReason, count?: number): void;
  flush(): Promise<void>;
  close(): Promise<void>;
}

export function createBotRefusalLog(db: Database, clock: Clock): BotRefusalLog {
  const buffer = createBufferedCounts<BotRefusalCount>(WRITE_AFTER_MS, async (counts) => {
    await db.transaction((sql) => addBotRefusals(sql, counts));
    return [];
  });
  return {
    note(botId, reason, count = 1) {
      const time = clock();
      buffer.add(`${botId} ${Math.floor(time / MS_PER_QUARTER_HOUR)} ${reason}`, { botId, time, reason, count });
    },
    flush: buffer.flush,
    close: buffer.close,
  };
}
