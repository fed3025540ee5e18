/** Redis's keys as JSON. Its own files would bind a fixture to a version, and hold expiries that pass. */
import { Redis } from 'ioredis';

export async function readKeys(url: string) {
  const redis = new Redis(url);
  const keys = [];
  for (const key of (await redis.keys('*')).sort()) {
    const type = await redis.type(key);
    const read = {
      string: async () => (await redis.getBuffer(key))!.toString('base64'),
      hash: () => redis.hgetall(key),
      set: () => redis.smembers(key),
    }[type];
    if (!read) throw new Error(`${key} is a ${type}, which cannot be kept yet.`);
    keys.push({ key, type, value: await read(), lifetimeMs: await redis.pttl(key) });
  }
  redis.disconnect();
  return keys;
}

export async function writeKeys(url: string, keys) {
  const redis = new Redis(url);
  for (const { key, type, value, lifetimeMs } of keys) {
    if (type === 'string') await redis.set(key, Buffer.from(value, 'base64'));
    else if (type === 'hash') await redis.hset(key, value);
    else await redis.sadd(key, value);
    if (lifetimeMs > 0) await redis.pexpire(key, lifetimeMs);
  }
  redis.disconnect();
}
