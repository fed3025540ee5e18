import type { Clock } from '@/lib/common/clock';
import type { Database } from '@/lib/db/database';

/** What every function about people, tokens and share links works on. */
export interface AccountContext {
  db: Database;
  clock: Clock;
  /** A key for one purpose, from the server key. Neither the database nor HLL_SECRET alone gives it. */
  derive(purpose: string): string;
  /** The same from HLL_SECRET, for the sessions and share links that were made before there was a server key. */
  deriveEarlier(purpose: string): string;
}
