import fc from 'fast-check';
import { describe, expect, onTestFinished, test } from 'vitest';
import { createHasher } from '@/lib/bots/model/hasher';
import { addToSketch, decodeSketch, encodeSketch } from '@/lib/bots/store/sketch/codec';
import { addElement, emptyRegisters, estimate, hitOf } from '@/lib/bots/store/sketch/registers';
import { chunksOf } from '@/lib/common/lists';
import { hasRedis, openApp } from '@/tests/support/app';
import { randomEvents, savedDay, TODAY } from '@/tests/support/bot-counters';
import { expectSameReplies } from '@/tests/support/bot-replies';
import { addBot, messages, useBotApp } from '@/tests/support/bots';
import { HLL_SECRET } from '@/tests/support/fixed-secret';

const SIZES = [1, 2, 3, 10, 100, 500, 1_000, 1_500, 2_000, 5_000, 10_000, 40_000, 80_000, 150_000, 300_000];

describe.skipIf(!hasRedis)('embedded sketches beside a real Redis', () => {
  const context = useBotApp();
  const registersIn = (key: string) => context.redis.call('PFDEBUG', 'GETREG', key) as Promise<number[]>;

  test('have equal registers and counts from 1 to 300,000 users, and each reads the other’s bytes', async () => {
    const { redis } = context;
    const ours = emptyRegisters();
    let added = 0;
    let stored: Uint8Array | undefined;
    for (const size of SIZES) {
      while (added < size) {
        const batch = Array.from({ length: Math.min(5_000, size - added) }, () =>
          createHasher(HLL_SECRET).pseudonym('b', String(added++)),
        );
        for (const pseudonym of batch) addElement(ours, pseudonym);
        stored = addToSketch(stored, batch.map(hitOf)) ?? stored;
        await redis.pfadd('theirs', batch);
      }
      const theirs = (await redis.getBuffer('theirs'))!;
      expect(Buffer.compare(decodeSketch(theirs), ours), `registers at ${size}`).toBe(0);
      expect(Buffer.compare(stored!, encodeSketch(ours)), `bytes added to at ${size}`).toBe(0);
      await redis.set('ours', encodeSketch(ours));
      expect([await redis.pfcount('theirs'), await redis.pfcount('ours')], `count at ${size}`).toEqual([
        estimate(ours),
        estimate(ours),
      ]);
      expect((await registersIn('ours')).join()).toBe(ours.join());
    }
  });

  test('hash elements of any length alike', async () => {
    const hashesAlike = async (elements: string[]) => {
      const ours = emptyRegisters();
      for (const element of elements) addElement(ours, element);
      await context.redis.multi().del('any').pfadd('any', elements).exec();
      return Buffer.compare(decodeSketch((await context.redis.getBuffer('any'))!), ours) === 0;
    };
    await fc.assert(
      fc.asyncProperty(fc.array(fc.string({ unit: 'grapheme', maxLength: 20 }), { minLength: 1 }), hashesAlike),
    );
  });

  test('hold the same counts and users for any items, past every cap and through a loss of Redis', async () => {
    const embedded = await openApp({ env: { HLL_SECRET } });
    onTestFinished(() => embedded.close());
    const batches = [...chunksOf(randomEvents(6_000), 750)];
    const results = [];
    for (const app of [embedded, context.app]) {
      const bot = await addBot(app, { id: 'any', measureAudience: true });
      const receipts = [];
      for (const batch of batches) {
        receipts.push(await bot.events(batch));
        if (receipts.length > 1 || app === embedded) continue;
        await app.runtime.bots.save(bot.id);
        await context.redis.flushall();
      }
      results.push({ receipts, days: [await savedDay(app, bot.id), await savedDay(app, bot.id, TODAY - 1)] });
    }
    const { receipts, days } = results[0];
    expect(receipts.flatMap(({ rejected }) => rejected)).toEqual([]);
    for (const facet of ['kind', 'command', 'channel', 'language', 'payers', 'channelPayers']) {
      expect(days[0].users[`${facet}:other`], facet).toBeGreaterThan(0);
    }
    expect(results[1]).toEqual(results[0]);
  });

  test('give the same replies through the API', async () => {
    const embedded = await openApp({ env: { HLL_SECRET: 'same' } });
    const onRedis = await openApp({ env: { HLL_SECRET: 'same', REDIS_URL: context.server.url } });
    const replies = [];
    for (const app of [embedded, onRedis]) {
      const bot = await addBot(app, { id: 'twin', channelRules: [{ match: 'prefix', payload: 'c' }] });
      for (let day = 0; day < 12; day++) {
        const options = { at: Date.UTC(2025, 1, 24 + day, day), text: `/start c${day % 3}` };
        await bot.updates(messages(day * 300, day * 300 + 999, options));
      }
      const range = ['2025-02-25', '2025-03-10'] as const;
      replies.push([
        await bot.stats(...range),
        await bot.months(),
        await bot.rows('channel', ...range),
        await bot.rows('hour', ...range),
      ]);
      await app.close();
    }
    expect(replies[0][0]).toMatchObject({ events: 11_000 });
    expect(replies[1]).toEqual(replies[0]);
  });
});

describe('redis on postgresql', () => {
  const context = useBotApp({ database: 'postgresql' });

  test('gives every reply as the embedded store on SQLite does', () =>
    expectSameReplies(context.app, async () => void (await context.redis.flushall())));
});
