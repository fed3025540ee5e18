import type { RedisStore } from '@/lib/bots/store/redis/redis-store';
import type { Clock } from '@/lib/common/clock';
import { isStoreError } from '@/lib/common/errors';
import type { Log } from '@/lib/common/log';
import type { Database } from '@/lib/db/database';
import type { SketchStore } from './sketch-store';

/** What the parts of this room work on. services.ts builds it. */
export interface BotContext {
  db: Database;
  clock: Clock;
  log: Log;
  store: SketchStore;
  /** The same store where it is Redis, for what only Redis needs. */
  redis: RedisStore | undefined;
  /** Of HLL_SECRET. */
  fingerprint: string;
  /** Resolves once all that was acknowledged before is in the database and rolled up. Rejects where a store is down. */
  save(botId: string): Promise<void>;
}

/** For work that can go on with the saved history. Resolves to false where a store is down. */
export function trySaving(bots: BotContext, botId: string): Promise<boolean> {
  return bots.save(botId).then(
    () => true,
    (error: unknown) => (isStoreError(error) ? false : Promise.reject(error)),
  );
}
