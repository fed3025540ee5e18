import { Redis } from 'ioredis';
import { afterAll, afterEach, beforeAll } from 'vitest';
import { startRedis, type Service } from '@/scripts/services';
import { DATABASES, openApp, type App } from './app';
import { NOW } from './bot-client';
import { HLL_SECRET } from './fixed-secret';

export * from './bot-client';

/** For `describe.each`: both stores on each database. The title must name both, as for `DATABASES`. */
export const BOT_STORES = DATABASES.flatMap((database) => ['embedded', 'redis'].map((store) => ({ database, store })));

/** One app for a suite, with a Redis of its own where the store asks for one. Its clock is put back after each test. */
export function useBotApp({ database = 'sqlite', store = 'redis', env = {} } = {}) {
  const context = {} as { app: App; server: Service; redis: Redis };
  beforeAll(async () => {
    if (store === 'redis') {
      context.server = await startRedis();
      context.redis = new Redis(context.server.url, { retryStrategy: () => 20 }).on('error', () => {});
    }
    context.app = await openApp({ database, env: { HLL_SECRET, REDIS_URL: context.server?.url, ...env } });
  });
  afterEach(() => context.app.setTime(NOW));
  afterAll(async () => {
    await context.app.close();
    context.redis?.disconnect();
    await context.server?.dispose();
  });
  return context;
}
