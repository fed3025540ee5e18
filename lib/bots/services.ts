import type { Clock } from '@/lib/common/clock';
import type { Log } from '@/lib/common/log';
import type { Database } from '@/lib/db/database';
import type { Job } from '@/lib/jobs/scheduler';

export type RedisTarget = { url: string } | { clusterNodes: { host: string; port: number }[] };

export interface BotDependencies {
  db: Database;
  clock: Clock;
  log: Log;
  hllSecret: string;
  /** Undefined for sketches in the database. */
  redis: RedisTarget | undefined;
}

export interface BotServices {
  jobs: Job[];
  /** Drops cached bot settings and keys. Call after a change, so that this instance sees it at once. */
  forget(): void;
  /** Rejects unless the sketch store answers. */
  ping(): Promise<void>;
  close(): Promise<void>;
}

export function createBotServices({ db }: BotDependencies): BotServices {
  return { jobs: [], forget: () => {}, ping: async () => void (await db.query('SELECT 1')), close: async () => {} };
}
