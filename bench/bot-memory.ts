import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Redis } from 'ioredis';
import { MAX_BATCH_ITEMS } from '@/lib/bots/intake/intake';
import { BOT_DEFAULTS } from '@/lib/bots/model/bot';
import { rollUpBots } from '@/lib/bots/rollup/jobs';
import { createBot } from '@/lib/bots/store/sql/records';
import { chunksOf } from '@/lib/common/lists';
import { MS_PER_DAY } from '@/lib/protocol/day';
import { createRuntime } from '@/lib/server/runtime';
import { readSettings } from '@/lib/server/settings';
import { startRedis } from '@/scripts/services';
import type { BenchLine, Finding } from './line';

const CHANNELS = 5;
/** At the last of these, a day's sketch has reached its full size. */
const DAILY_USERS = [100, 1_000, 3_000];

export async function bytesOfKeys(redis: Redis, pattern: string): Promise<number> {
  const sizes = await Promise.all((await redis.keys(pattern)).map((key) => redis.memory('USAGE', key, 'SAMPLES', 0)));
  return sizes.reduce((sum: number, size) => sum + (size ?? 0), 0);
}

/** Runs a bot through its whole day retention. A tenth of each day's users are new, and come through a channel. */
async function memoryOfBot(users: number, days: number): Promise<Finding> {
  const service = await startRedis();
  const redis = new Redis(service.url);
  const dataDir = mkdtempSync(join(tmpdir(), 'footfall-bench-'));
  let now = Date.UTC(2025, 0, 1, 12);
  const runtime = await createRuntime(readSettings({ FOOTFALL_DATA_DIR: dataDir, REDIS_URL: service.url }), () => now);
  try {
    await createBot(runtime.db, { id: 'bench' }, now);
    for (let day = 0; day < days; day++) {
      now += MS_PER_DAY;
      const events = Array.from({ length: users }, (_, index) => ({
        updateId: day * users + index,
        user: (day * users) / 10 + index,
        at: (now - (index % 24) * 1_800_000) / 1_000,
        ...(index >= users * 0.9 && { command: '/start', channel: `channel${index % CHANNELS}` }),
      }));
      for (const batch of chunksOf(events, MAX_BATCH_ITEMS))
        await runtime.bots.intake.takeBatch('bench', 'events', batch);
    }
    await rollUpBots(runtime.bots);
    const kilobytes = async (pattern: string): Promise<number> =>
      Math.round((await bytesOfKeys(redis, pattern)) / 1_000);
    const [daily, monthly, channels, counts] = await Promise.all(
      ['tg:uv:{*', 'tg:uv:month:*', 'tg:channel:*', 'tg:counts:*'].map(kilobytes),
    );
    // Redis's own clock has not moved, so marks that would have expired are still there. `bot-marks` measures them.
    const total = (await kilobytes('tg:*')) - (await kilobytes('tg:seen:*'));
    return {
      work: `Redis memory of a bot with ${users.toLocaleString('en')} users a day, after ${days} days`,
      measured: `${total.toLocaleString('en')} KB`,
      baseline: 'none',
      result: `days ${daily}, months ${monthly}, channels ${channels}, counters ${counts} KB`,
      target: 'none',
      holds: true,
    };
  } finally {
    await runtime.close();
    redis.disconnect();
    await service.dispose();
    rmSync(dataDir, { recursive: true, force: true });
  }
}

export const lines: BenchLine[] = [
  {
    name: 'bot-memory',
    async run({ quick }) {
      const findings = [];
      for (const users of DAILY_USERS) findings.push(await memoryOfBot(users, quick ? 3 : BOT_DEFAULTS.retentionDays));
      return findings;
    },
  },
];
