import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Redis } from 'ioredis';
import { MAX_BATCH_ITEMS, type IntakeFormat } from '@/lib/bots/intake/intake';
import { BOT_DEFAULTS } from '@/lib/bots/model/bot';
import { APP_KIND_PREFIX, NAME_CAPS } from '@/lib/bots/model/counters';
import { createBot } from '@/lib/bots/store/sql/records';
import { formatDay } from '@/lib/common/calendar';
import { MS_PER_HOUR } from '@/lib/common/clock';
import { chunksOf, sum } from '@/lib/common/lists';
import { MS_PER_DAY } from '@/lib/protocol/day';
import { createRuntime } from '@/lib/server/runtime';
import { readSettings } from '@/lib/server/settings';
import { startRedis } from '@/scripts/services';
import { BOT_SETTINGS, COMMANDS, mixedUpdate, textUpdate } from './bot-traffic';
import type { BenchLine, Finding } from './line';

const MOST_BYTES = 10_000_000;
const UPDATES_PER_USER = 5;
/** More than make a sketch dense, which is its full size. */
const USERS_OF_FULL_SKETCH = 2_500;
/** Today, and the days that the default retention keeps before it. */
const DAYS_KEPT = BOT_DEFAULTS.retentionDays + 1;
const FIRST_DAY = Date.UTC(2025, 0, 1, 23);

interface Rig {
  /** Counts the items on the given day, from 0. */
  send(day: number, format: IntakeFormat, items: Iterable<unknown>): Promise<void>;
  /** Saves, and adds up the keys that match. */
  bytes(pattern: string): Promise<number>;
}

interface Workload {
  users: number;
  /** Besides their other updates, all users send each of the commands every day. */
  useEveryCommand?: boolean;
  hasTarget?: boolean;
}

const WORKLOADS: Workload[] = [
  { users: 100 },
  { users: 1_000, hasTarget: true },
  { users: 1_000, hasTarget: true, useEveryCommand: true },
  { users: 3_000 },
];

export async function bytesOfKeys(redis: Redis, pattern: string): Promise<number> {
  const sizes = await Promise.all((await redis.keys(pattern)).map((key) => redis.memory('USAGE', key, 'SAMPLES', 0)));
  return sizes.reduce((sum: number, size) => sum + (size ?? 0), 0);
}

const megabytes = (bytes: number): string => (bytes / 1e6).toFixed(2);

async function withBot(work: (rig: Rig) => Promise<Finding>): Promise<Finding> {
  const service = await startRedis();
  const redis = new Redis(service.url);
  const dataDir = mkdtempSync(join(tmpdir(), 'footfall-bench-'));
  let now = FIRST_DAY;
  const runtime = await createRuntime(readSettings({ FOOTFALL_DATA_DIR: dataDir, REDIS_URL: service.url }), () => now);
  try {
    await createBot(runtime.db, { id: 'bench', ...BOT_SETTINGS }, now);
    return await work({
      async send(day, format, items) {
        now = FIRST_DAY + day * MS_PER_DAY;
        for (const batch of chunksOf(items, MAX_BATCH_ITEMS)) {
          const receipt = await runtime.bots.intake.takeBatch('bench', format, batch);
          if (receipt.accepted !== batch.length) throw new Error(`Not all was counted: ${JSON.stringify(receipt)}`);
        }
      },
      async bytes(pattern) {
        await runtime.bots.save('bench');
        return bytesOfKeys(redis, pattern);
      },
    });
  } finally {
    await runtime.close();
    redis.disconnect();
    await service.dispose();
    rmSync(dataDir, { recursive: true, force: true });
  }
}

/** A tenth of each day's users are new. */
function* updatesOfDay({ users, useEveryCommand }: Workload, day: number): Generator<unknown> {
  const commands = useEveryCommand ? COMMANDS : [];
  const firstId = day * users * (UPDATES_PER_USER + commands.length);
  for (let index = 0; index < users; index++) {
    const user = 5_000_000_000 + (day * users) / 10 + index;
    const date = (FIRST_DAY + day * MS_PER_DAY - (index % 24) * MS_PER_HOUR) / 1_000;
    // Consecutive ids are updates of one sort, so a user's ids are spread over the day's.
    for (let turn = 0; turn < UPDATES_PER_USER; turn++) {
      yield JSON.parse(mixedUpdate(firstId + turn * users + ((index + turn * 19) % users), user, date));
    }
    for (const [turn, command] of commands.entries()) {
      yield JSON.parse(textUpdate(firstId + (UPDATES_PER_USER + turn) * users + index, user, date, `/${command}`));
    }
  }
}

async function memoryOfBot({ send, bytes }: Rig, workload: Workload, days: number): Promise<Finding> {
  for (let day = 0; day < days; day++) await send(day, 'updates', updatesOfDay(workload, day));
  // Redis's own clock has not moved, so marks that would have expired are still there. `bot-marks` measures them.
  const total = (await bytes('tg:*')) - (await bytes('tg:seen:*'));
  const parts = {
    'days and months': await bytes('tg:uv:*'),
    channels: await bytes('tg:channel:*'),
    commands: await bytes('tg:command:*'),
    kinds: await bytes('tg:kind:*'),
    audience: (await bytes('tg:language:*')) + (await bytes('tg:premium:*')) + (await bytes('tg:chat:*')),
    counters: await bytes('tg:counts:*'),
  };
  const named = Object.entries({ ...parts, rest: total - sum(Object.values(parts), (size) => size) });
  const { users, useEveryCommand, hasTarget } = workload;
  const habit = useEveryCommand ? ' who each use every command' : '';
  return {
    work: `Redis memory of a bot with ${users.toLocaleString('en')} users a day${habit}, after ${days} days`,
    measured: `${megabytes(total)} MB`,
    baseline: 'none',
    result: named.map(([name, size]) => `${name} ${megabytes(size)}`).join(', '),
    target: hasTarget ? `under ${MOST_BYTES / 1e6} MB` : 'none',
    holds: !hasTarget || total < MOST_BYTES,
  };
}

/** Takes every facet one name past its cap, with `usersEach` or more in every sketch. */
function* eventsAtCaps(usersEach: number): Generator<unknown> {
  const letters = (number: number): string => String.fromCharCode(97 + (number % 26), 97 + Math.floor(number / 26));
  const events = usersEach * 2 * (NAME_CAPS.kind + 1);
  for (let id = 0; id < events; id++) {
    const among = (cap: number): string => letters(id % (cap + 1));
    yield {
      updateId: id,
      user: id,
      kind: (id % 2 ? APP_KIND_PREFIX : '') + among(NAME_CAPS.kind),
      command: among(NAME_CAPS.command),
      channel: among(NAME_CAPS.channel),
      fromChannel: among(NAME_CAPS.channelPayers),
      amount: 1,
      currency: `q${among(NAME_CAPS.payers)}`,
      language: among(NAME_CAPS.language),
      premium: id % 2 === 0,
      chat: ['private', 'group', 'channel'][id % 3],
    };
  }
}

async function memoryAtCaps({ send, bytes }: Rig, usersEach: number): Promise<Finding> {
  await send(0, 'events', eventsAtCaps(usersEach));
  const ofDay = await bytes(`tg:*}:${formatDay(Math.floor(FIRST_DAY / MS_PER_DAY)).replaceAll('-', '')}*`);
  return {
    work: 'Redis memory of one day with every cap reached and every sketch full',
    measured: `${megabytes(ofDay)} MB`,
    baseline: 'none',
    result: `${Math.round((ofDay * DAYS_KEPT) / 1e6)} MB for ${DAYS_KEPT} such days`,
    target: 'none',
    holds: true,
  };
}

export const lines: BenchLine[] = [
  {
    name: 'bot-memory',
    async run({ quick }) {
      const findings = [];
      for (const each of WORKLOADS)
        findings.push(await withBot((rig) => memoryOfBot(rig, each, quick ? 1 : DAYS_KEPT)));
      return [...findings, await withBot((rig) => memoryAtCaps(rig, quick ? 10 : USERS_OF_FULL_SKETCH))];
    },
  },
];
