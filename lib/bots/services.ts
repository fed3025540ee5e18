import { checkSecret } from '@/lib/bots/health/check-secret';
import { createBotIntake, type BotIntake } from '@/lib/bots/intake/intake';
import { createAppIntake, type AppIntake } from '@/lib/bots/intake/mini-app/app-intake';
import { createBotRefusalLog } from '@/lib/bots/intake/refusal-log';
import { rollUpBot } from '@/lib/bots/rollup/roll-up';
import type { BotContext } from '@/lib/bots/store/context';
import type { RedisTarget } from '@/lib/bots/store/redis/connection';
import { createSharedRuns } from '@/lib/common/batcher';
import type { Clock } from '@/lib/common/clock';
import type { Log } from '@/lib/common/log';
import type { Meter } from '@/lib/common/meter';
import type { Database } from '@/lib/db/database';
import type { Job } from '@/lib/jobs/scheduler';
import { createHasher, type Hasher } from './model/hasher';
import { botJobs } from './rollup/jobs';
import { createRedisStore } from './store/redis/redis-store';
import { createEmbeddedStore } from './store/sql/embedded-store';

export interface BotDependencies {
  db: Database;
  clock: Clock;
  log: Log;
  meter: Meter;
  hllSecret: string;
  confirmNewSecret: boolean;
  /** Undefined for sketches in the database. */
  redis: RedisTarget | undefined;
  rateLimit: number;
  telegramKeys: string[];
}

/** The parts of bot counting that hold state. */
export interface BotServices extends BotContext {
  hasher: Hasher;
  intake: BotIntake;
  appIntake: AppIntake;
  jobs: Job[];
  /** Throws `OperatorError` where HLL_SECRET has changed without the operator's word. */
  checkSecret(): Promise<void>;
  /** Finishes pending writes. */
  close(): Promise<void>;
}

export function createBotServices(dependencies: BotDependencies): BotServices {
  const { db, clock, log, meter, rateLimit, telegramKeys } = dependencies;
  const redis = dependencies.redis && createRedisStore(dependencies.redis, db, clock);
  const store = redis ?? createEmbeddedStore(db);
  const hasher = createHasher(dependencies.hllSecret);
  const { fingerprint } = hasher;
  const refusals = createBotRefusalLog(db, clock);
  const saves = createSharedRuns(async (botId) => {
    await refusals.flush();
    await rollUpBot(context, botId);
  });
  const context: BotContext = { db, clock, log, store, redis, fingerprint, save: saves.run };
  const intake = createBotIntake({ ...context, meter, hasher, refusals });

  return {
    ...context,
    hasher,
    intake,
    appIntake: createAppIntake({ db, clock, intake, refusals, rateLimit, telegramKeys }),
    jobs: botJobs(context),
    checkSecret: () => checkSecret(db, fingerprint, dependencies.confirmNewSecret, clock()),
    async close() {
      await saves.idle();
      await store.close();
      await refusals.close();
    },
  };
}
