import { findBot } from '@/lib/bots/store/sql/records';
import { botDay } from '@/lib/bots/local-time';
import type { FaultReason } from '@/lib/bots/model/shapes';
import { createTurns } from '@/lib/bots/turns';
import { MS_PER_QUARTER_HOUR, type Clock } from '@/lib/common/clock';
import type { CounterTable, Database } from '@/lib/db/database';

const FAULTS: CounterTable = { name: 'BotFault', keys: ['botId', 'day', 'reason'], counts: ['count'] };
const FLUSH_DELAY_MS = 250;
/** While the database is down, any caller can name any bot. */
const MAX_PENDING = 10_000;

interface Fault {
  botId: string;
  time: number;
  reason: FaultReason;
  count: number;
}

/** Counts what was not counted. The store that failed cannot take the note, so notes wait in memory until it can. */
export interface FaultLog {
  add(botId: string, reason: FaultReason, count?: number): void;
  /** Never rejects: what cannot be written is tried again. */
  flush(): Promise<void>;
  close(): Promise<void>;
}

export function createFaultLog(db: Database, clock: Clock): FaultLog {
  const pending = new Map<string, Fault>();
  let timer: NodeJS.Timeout | undefined;
  const turns = createTurns<undefined, never>(() => writePending().then(() => []));
  let isClosed = false;

  async function writePending(): Promise<void> {
    for (const [key, fault] of [...pending]) {
      const { botId, time, reason, count } = fault;
      await db.transaction(async (sql) => {
        const bot = await findBot(sql, botId);
        if (bot) await sql.add(FAULTS, [[botId, botDay(bot, time), reason, count]]);
      });
      fault.count -= count;
      if (!fault.count) pending.delete(key);
    }
  }

  function flushSoon(): void {
    if (!isClosed) timer ??= setTimeout(() => void flush(), FLUSH_DELAY_MS).unref();
  }

  async function flush(): Promise<void> {
    clearTimeout(timer);
    timer = undefined;
    if (pending.size) await turns.join('', undefined).catch(flushSoon);
  }

  return {
    add(botId, reason, count = 1) {
      const time = clock();
      const key = `${botId} ${Math.floor(time / MS_PER_QUARTER_HOUR)} ${reason}`;
      const fault = pending.get(key);
      if (fault) fault.count += count;
      else if (pending.size < MAX_PENDING) pending.set(key, { botId, time, reason, count });
      flushSoon();
    },
    flush,
    close() {
      isClosed = true;
      return flush();
    },
  };
}
