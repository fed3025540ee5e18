import { createHmac } from 'node:crypto';
import { Redis } from 'ioredis';
import { median } from '@/lib/common/norm';
import { startRedis } from '@/scripts/services';
import { rawPost, startLoad } from '@/tests/support/load';
import { startServer, type TestServer } from '@/tests/support/server';
import { bytesOfKeys } from './bot-memory';
import { BOT_SETTINGS, mixedUpdate, plainUpdate } from './bot-traffic';
import type { BenchLine, BenchOptions, Finding } from './line';

const BATCH = 100;
const CONNECTIONS = 4;
/** A prime, so that every user sends every kind of update. */
const USERS = 100_003;
const FIRST_UPDATE_ID = 900_000_000;
const LEAST_SHARE = 0.5;
const MOST_MARK_BYTES = 1_000_000;

interface Rig {
  server: TestServer;
  redis: Redis;
  bot: { id: string; key: string };
}

interface Workload {
  label: string;
  onRedis: boolean;
  settings: object;
  update(id: number, user: number, date: number): string;
}

const PLAIN: Workload = {
  label: 'Texts, buttons and starts',
  onRedis: true,
  settings: { channelRules: BOT_SETTINGS.channelRules },
  update: plainUpdate,
};
const MIXED: Workload = {
  label: 'Mixed updates with everything counted',
  onRedis: true,
  settings: BOT_SETTINGS,
  update: mixedUpdate,
};

const userOf = (updateId: number): number => 5_000_000_000 + ((updateId * 7_919) % USERS);

/** `work` resolves to its result and the number of events acknowledged, which must be the number stored. */
async function withBot<Result>(
  { onRedis, settings }: Workload,
  work: (rig: Rig) => Promise<[Result, number]>,
): Promise<Result> {
  const service = await startRedis();
  const redis = new Redis(service.url);
  let server: TestServer | undefined;
  try {
    server = await startServer({ env: onRedis ? { REDIS_URL: service.url } : {} });
    const bot = await server.api.post('/bots', { id: 'bench', ...settings });
    const [result, acknowledged] = await work({ server, redis, bot });
    const { events } = await server.api.get('/bots/bench/stats');
    if (events !== acknowledged) throw new Error(`${acknowledged} updates were acknowledged and ${events} stored`);
    console.error(`  ${events} updates acknowledged and stored`);
    return result;
  } finally {
    await server?.close();
    redis.disconnect();
    await service.dispose();
  }
}

async function bareRate(redis: Redis, seconds: number): Promise<number> {
  const started = performance.now();
  let added = 0;
  async function loop(): Promise<void> {
    while (performance.now() - started < seconds * 1_000) {
      const pipeline = redis.pipeline();
      for (let index = 0; index < BATCH; index++) {
        pipeline.pfadd(
          'bare',
          createHmac('sha256', 'a secret')
            .update(`bench|${userOf(added++)}`)
            .digest('hex'),
        );
      }
      await pipeline.exec();
    }
  }
  await Promise.all(Array.from({ length: CONNECTIONS }, loop));
  return Math.round((added * 1_000) / (performance.now() - started));
}

/** The two take turns, so that a slow spell of the machine falls on both. */
async function compareRates(
  { server, redis, bot }: Rig,
  { update }: Workload,
  { quick }: BenchOptions,
): Promise<[[number, number], number]> {
  const [rounds, seconds] = quick ? [1, 1] : [5, 2];
  let sent = 0;
  function next(): Buffer {
    const date = Math.floor(Date.now() / 1_000);
    const ids = Array.from({ length: BATCH }, () => FIRST_UPDATE_ID + sent++);
    const updates = ids.map((id) => update(id, userOf(id), date));
    return rawPost(`/api/v1/bots/${bot.id}/updates`, { authorization: `Bearer ${bot.key}` }, `[${updates.join()}]`);
  }
  const bare: number[] = [];
  const footfall: number[] = [];
  for (let round = 0; round <= rounds; round++) {
    bare.push(await bareRate(redis, seconds));
    const tally = await startLoad({ port: server.port, connections: CONNECTIONS, maxSeconds: seconds, next }).finished;
    if (tally.acknowledged !== tally.sent) throw new Error(`A batch was refused: ${[...tally.failures][0]}`);
    footfall.push(Math.round((tally.acknowledged * BATCH) / tally.seconds));
    console.error(`  ${round ? `round ${round}` : 'warm-up'}: bare ${bare[round]}/s, Footfall ${footfall[round]}/s`);
  }
  return [[median(footfall.slice(1)), median(bare.slice(1))], sent];
}

async function updateRate(workload: Workload, options: BenchOptions): Promise<Finding[]> {
  const { label, onRedis } = workload;
  const [footfall, bare] = await withBot(workload, (rig) => compareRates(rig, workload, options));
  return [
    {
      work: `${label}, in batches of ${BATCH}, ${onRedis ? 'on Redis' : 'embedded in SQLite'}`,
      measured: `${footfall.toLocaleString('en')}/s`,
      baseline: `${bare.toLocaleString('en')}/s, bare pipelined HMAC and PFADD`,
      result: `${Math.floor((footfall / bare) * 100)}%`,
      target: onRedis ? `at least ${LEAST_SHARE * 100}%` : 'none',
      holds: !onRedis || footfall / bare >= LEAST_SHARE,
    },
  ];
}

async function markMemory({ server, redis, bot }: Rig, { quick }: BenchOptions): Promise<[Finding[], number]> {
  const updates = quick ? 20_000 : 1_000_000;
  for (let sent = 0; sent < updates; sent += 1_000) {
    const batch = Array.from({ length: 1_000 }, (_, index) => ({
      update_id: FIRST_UPDATE_ID + sent + index,
      poll: {},
    }));
    const init = { method: 'POST', headers: { authorization: `Bearer ${bot.key}` }, body: JSON.stringify(batch) };
    const reply = await (await server.fetch(`/api/v1/bots/${bot.id}/updates`, init)).json();
    if (reply.accepted !== batch.length) throw new Error(`A batch was answered with ${JSON.stringify(reply)}`);
  }
  // The state lists the marks that are not saved yet, so it counts too.
  const bytes = (await bytesOfKeys(redis, 'tg:seen:*')) + (await bytesOfKeys(redis, 'tg:state:*'));
  const oneKey = `tg:seen:{${bot.id}}:${FIRST_UPDATE_ID}`;
  await redis.set(oneKey, 1, 'EX', 60);
  const asKeys = updates * (await bytesOfKeys(redis, oneKey));
  const finding = {
    work: `Redis memory for duplicate marks of ${updates.toLocaleString('en')} sequential updates`,
    measured: `${Math.ceil(bytes / 1_000)} KB`,
    baseline: `${Math.round(asKeys / 1_000_000)} MB, at one key each`,
    result: `${(bytes / updates).toFixed(2)} bytes an update`,
    target: 'under 1 MB',
    holds: bytes < MOST_MARK_BYTES,
  };
  return [[finding], updates];
}

export const lines: BenchLine[] = [
  { name: 'bot-updates-redis', run: (options) => updateRate(PLAIN, options) },
  { name: 'bot-updates-mixed', run: (options) => updateRate(MIXED, options) },
  { name: 'bot-updates-embedded', run: (options) => updateRate({ ...MIXED, onRedis: false }, options) },
  { name: 'bot-marks', run: (options) => withBot(MIXED, (rig) => markMemory(rig, options)) },
];
