import { MS_PER_MINUTE, type Clock } from '@/lib/common/clock';
import { subscriberOf } from '@/lib/http/subscriber';
import { RecentMap } from './recent-map';

/** Beyond this the oldest are forgotten, which lets them in: a flood of addresses must not lock out everyone else. */
const MAX_TRACKED_ADDRESSES = 100_000;

/** Takes one report from an address's allowance. Returns 0, or the seconds until it has some again. */
export type RateLimiter = (siteKey: number, address: string) => number;

/** Each address and site has a minute of its own, which begins with its first report. */
export function createRateLimiter(perMinute: number, clock: Clock): RateLimiter {
  if (!perMinute) return () => 0;
  const minutes = new RecentMap<{ startedAt: number; used: number }>(MAX_TRACKED_ADDRESSES);
  return (siteKey, address) => {
    const key = `${siteKey} ${subscriberOf(address)}`;
    const now = clock();
    let minute = minutes.get(key);
    if (!minute || now < minute.startedAt || now >= minute.startedAt + MS_PER_MINUTE) {
      minutes.set(key, (minute = { startedAt: now, used: 0 }));
    }
    return ++minute.used <= perMinute ? 0 : Math.ceil((minute.startedAt + MS_PER_MINUTE - now) / 1_000);
  };
}
