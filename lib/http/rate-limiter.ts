import { MS_PER_MINUTE, type Clock } from '@/lib/common/clock';
import { RecentMap } from './recent-map';
import { subscriberOf } from './subscriber';

/** Beyond this the oldest are forgotten, which lets them in: a flood of addresses must not lock out everyone else. */
const MAX_TRACKED_ADDRESSES = 100_000;

/** Takes one message from an address's allowance. Returns 0, or the seconds until it has some again. */
export type RateLimiter = (resource: number | string, address: string) => number;

/** Each address has a minute of its own for each site or bot, which begins with its first message. */
export function createRateLimiter(perMinute: number, clock: Clock): RateLimiter {
  if (!perMinute) return () => 0;
  const minutes = new RecentMap<{ startedAt: number; used: number }>(MAX_TRACKED_ADDRESSES);
  return (resource, address) => {
    const key = `${resource} ${subscriberOf(address)}`;
    const now = clock();
    let minute = minutes.get(key);
    if (!minute || now < minute.startedAt || now >= minute.startedAt + MS_PER_MINUTE) {
      minutes.set(key, (minute = { startedAt: now, used: 0 }));
    }
    return ++minute.used <= perMinute ? 0 : Math.ceil((minute.startedAt + MS_PER_MINUTE - now) / 1_000);
  };
}
