import { createHmac } from 'node:crypto';
import type { Clock } from '@/lib/common/clock';
import type { Database } from '@/lib/db/database';

/** What every function about people, tokens and share links works on. */
export interface AccountStore {
  db: Database;
  clock: Clock;
  /** A key for one purpose. It comes from HLL_SECRET, so the database alone cannot forge a session or a share link. */
  derive(purpose: string): string;
}

export function createAccountStore(db: Database, clock: Clock, hllSecret: string): AccountStore {
  // A pseudonym's input begins with a bot id, which cannot hold a space.
  const derive = (purpose: string): string =>
    createHmac('sha256', hllSecret).update(`footfall ${purpose}`).digest('base64url');
  return { db, clock, derive };
}
