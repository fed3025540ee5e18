import type { Clock } from '@/lib/common/clock';
import { deriveKey } from '@/lib/common/keys';
import { hashSecret, matchesHash } from '@/lib/common/secrets';
import type { Database } from '@/lib/db/database';
import { bearerToken } from '@/lib/http/bearer';
import type { Caller } from './caller';
import type { AccountContext } from './context';
import { findPerson } from './people';
import type { Sessions } from './sessions';
import { isUnlocked } from './share-passwords';
import { findShare } from './shares';
import { createThrottle, type Throttle } from './throttle';
import { findToken, reachOf, type TokenScope } from './tokens';

export interface AccountDependencies {
  db: Database;
  clock: Clock;
  hllSecret: string;
  serverKey: string;
  adminToken: string | undefined;
  publicUrl: string | undefined;
}

export interface AccountServices extends AccountContext {
  throttle: Throttle;
  /** Loaded on first use, as callers with tokens never need the sign-in library. */
  sessions(): Promise<Sessions>;
  /** The first credential given decides, valid or not: a Bearer token, then a share link, then a session. */
  identify(headers: Headers, shareToken: string | null): Promise<Caller | null>;
}

const OPERATOR: Caller = { via: 'token', userId: null, role: 'owner', resources: null, mayDelegate: true };

function narrowed(maker: Caller, token: TokenScope): Caller {
  const { scope, resources } = reachOf(token, maker);
  const role = scope === 'read' ? 'viewer' : 'admin';
  return { via: 'token', userId: maker.userId, role, resources, mayDelegate: false };
}

export function createAccountServices(dependencies: AccountDependencies): AccountServices {
  const { db, clock, hllSecret, serverKey, adminToken, publicUrl } = dependencies;
  const context: AccountContext = {
    db,
    clock,
    derive: (purpose) => deriveKey(serverKey, purpose),
    deriveEarlier: (purpose) => deriveKey(hllSecret, purpose),
  };
  let loadedSessions: Promise<Sessions> | undefined;
  const sessions = (): Promise<Sessions> =>
    (loadedSessions ??= import('./sessions').then(({ createSessions }) => createSessions(context, publicUrl)));

  async function asPerson(userId: string | null): Promise<Caller | null> {
    const person = userId === null ? null : await findPerson(context, userId);
    if (!person) return null;
    const resources = person.role === 'viewer' ? person.resources : null;
    return { via: 'session', userId, role: person.role, resources, mayDelegate: true };
  }

  async function asToken(secret: string): Promise<Caller | null> {
    if (adminToken && matchesHash(secret, hashSecret(adminToken))) return OPERATOR;
    const token = await findToken(context, secret);
    const maker = token && (token.userId === null ? OPERATOR : await asPerson(token.userId));
    return maker && narrowed(maker, token);
  }

  async function asShare(token: string, headers: Headers): Promise<Caller | null> {
    const share = await findShare(context, token);
    if (!share || !isUnlocked(context, share, headers)) return null;
    const hidesMoney = !share.showRevenue;
    return { via: 'share', userId: null, role: 'viewer', resources: [share.resource], mayDelegate: false, hidesMoney };
  }

  return {
    ...context,
    throttle: createThrottle(context),
    sessions,
    async identify(headers, shareToken) {
      const bearer = bearerToken(headers.get('authorization'));
      if (bearer) return asToken(bearer);
      if (shareToken) return asShare(shareToken, headers);
      return headers.has('cookie') ? asPerson(await (await sessions()).userId(headers)) : null;
    },
  };
}
