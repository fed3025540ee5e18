import type { Clock } from '@/lib/common/clock';
import type { Log } from '@/lib/common/log';
import type { Meter } from '@/lib/common/meter';
import type { Database } from '@/lib/db/database';
import type { Job } from '@/lib/jobs/scheduler';
import { createEmbeddedStore } from './store/sql/embedded-store';
import { botJobs } from './rollup/jobs';
import { saveNow } from './rollup/save';
import { createFaultLog, type FaultLog } from './intake/fault-log';
import { createRedisStore } from './store/redis/redis-store';
import { checkSecret, createHasher, type Hasher } from './secret';
import type { SketchStore } from './store/sketch-store';
import { createTurns, type Turns } from './turns';

export type RedisTarget =
  | { url: string }
  | { clusterNodes: { host: string; port: number }[]; username?: string; password?: string; tls?: boolean };

export interface BotDependencies {
  db: Database;
  clock: Clock;
  log: Log;
  meter: Meter;
  hllSecret: string;
  confirmNewSecret: boolean;
  /** Undefined for sketches in the database. */
  redis: RedisTarget | undefined;
}

export interface BotServices extends Pick<BotDependencies, 'db' | 'clock' | 'log' | 'meter'> {
  usesRedis: boolean;
  store: SketchStore;
  /** Events that this thread has handed to the store and not yet heard back about. */
  waitingEvents: number;
  hasher: Hasher;
  /** Of HLL_SECRET. */
  fingerprint: string;
  faults: FaultLog;
  saves: Turns<undefined, never>;
  jobs: Job[];
  /** Throws `OperatorError` where HLL_SECRET has changed without the operator's word. */
  checkSecret(): Promise<void>;
  /** Rejects unless the sketch store can take events. */
  ping(): Promise<void>;
  close(): Promise<void>;
}

export function createBotServices({
  db,
  clock,
  log,
  meter,
  hllSecret,
  confirmNewSecret,
  redis,
}: BotDependencies): BotServices {
  const store = redis ? createRedisStore(redis, db, clock) : createEmbeddedStore(db);
  const hasher = createHasher(hllSecret);
  const bots: BotServices = {
    db,
    clock,
    log,
    meter,
    usesRedis: Boolean(redis),
    store,
    waitingEvents: 0,
    hasher,
    fingerprint: hasher.fingerprint,
    faults: createFaultLog(db, clock),
    saves: createTurns((botId) => saveNow(bots, botId).then(() => [])),
    jobs: [],
    checkSecret: () => checkSecret(db, hasher.fingerprint, confirmNewSecret, clock()),
    ping: store.ping,
    async close() {
      await bots.saves.idle();
      await store.close();
      await bots.faults.close();
    },
  };
  bots.jobs = botJobs(bots);
  return bots;
}
