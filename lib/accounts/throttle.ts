import { LRUCache } from 'lru-cache';
import { MS_PER_MINUTE } from '@/lib/common/clock';
import { isStoreError, RequestError } from '@/lib/common/errors';
import { hashSecret } from '@/lib/common/secrets';
import { subscriberOf } from '@/lib/http/subscriber';
import type { AccountContext } from './context';
import { countAttempt, type AttemptWindow } from './store';

const WINDOW_MS = 15 * MS_PER_MINUTE;

/** Failed attempts allowed in a window. The first is the tightest, so that one stranger cannot lock the owner out. */
export const ATTEMPT_LIMITS = { addressOnSubject: 5, address: 25, subject: 50 };

export interface Throttle {
  /**
   * Runs a password check on `subject`, an account or a share link. The attempt is counted before it runs, so that
   * guesses sent together are throttled too, and forgiven if it resolves.
   */
  attempt<Result>(subject: string, address: string, check: () => Promise<Result>): Promise<Result>;
}

/** Subjects are counted in the database, for all instances. Addresses are never written down, so they stay in memory. */
export function createThrottle(context: AccountContext): Throttle {
  const windows = new LRUCache<string, AttemptWindow>({ max: 10_000, ttl: WINDOW_MS, ttlAutopurge: true });

  function countInMemory(key: string): AttemptWindow {
    let window = windows.get(key);
    if (!window || window.resetsAt <= context.clock()) {
      windows.set(key, (window = { attempts: 0, resetsAt: context.clock() + WINDOW_MS }));
    }
    window.attempts++;
    return window;
  }

  function enforce({ attempts, resetsAt }: AttemptWindow, limit: number): void {
    if (attempts <= limit) return;
    const seconds = Math.max(1, Math.ceil((resetsAt - context.clock()) / 1000));
    const message = `Too many attempts. Try again in ${Math.ceil(seconds / 60)} min.`;
    throw new RequestError(429, 'too_many_attempts', message, seconds);
  }

  return {
    async attempt(subject, address, check) {
      const subscriber = subscriberOf(address);
      const pair = `${subscriber} ${subject}`;
      const onSubject = countInMemory(pair);
      enforce(onSubject, ATTEMPT_LIMITS.addressOnSubject);
      const fromAddress = countInMemory(subscriber);
      enforce(fromAddress, ATTEMPT_LIMITS.address);
      const onAll = await countAttempt(context.db, hashSecret(subject), context.clock(), WINDOW_MS).catch(
        (error: unknown) => {
          // No password was checked, so trying during an outage must not lock anyone out after it.
          if (isStoreError(error)) for (const window of [onSubject, fromAddress]) window.attempts--;
          throw error;
        },
      );
      enforce(onAll, ATTEMPT_LIMITS.subject);
      const result = await check();
      windows.delete(pair);
      fromAddress.attempts--;
      await context.db.prisma.throttle.deleteMany({ where: { key: hashSecret(subject) } });
      return result;
    },
  };
}
