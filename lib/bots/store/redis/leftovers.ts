/** A bot that is deleted while Footfall runs without Redis leaves its keys there, under an id that a new bot can take. */
import { expiryOf, stateKey } from './keys';
import type { SyncScope } from './reconcile';
import { CLAIM_STATE, REMOVE_LEFTOVERS } from './scripts';

/** Removes the keys under the bot's id where they are another bot's. Safe to cut short, and on several instances. */
export async function removeLeftovers({ redis, bot, now }: SyncScope): Promise<void> {
  const state = stateKey(bot.id);
  const own = bot.generation ?? '';
  const [revision, generation, hasLeftovers] = await redis.call((client) =>
    client.hmget(state, '#revision', '#generation', '#hasLeftovers'),
  );
  const hasState = revision !== null || generation !== null;
  // Months outlive the state. Keys without one are this bot's only if it has used Redis, or is older than generations.
  const isForeign = hasState ? (generation ?? '') !== own : !bot.link && own !== '';
  if (!isForeign && !hasLeftovers) return;

  await redis.run(CLAIM_STATE, [state], now, [expiryOf(bot, state, now), own]);
  for await (const keys of redis.scan(bot.id)) {
    await redis.run(REMOVE_LEFTOVERS, [state, ...keys.filter((key) => key !== state)], now);
  }
  await redis.call((client) => client.hdel(state, '#hasLeftovers'));
}
