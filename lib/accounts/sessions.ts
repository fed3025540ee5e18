import { prismaAdapter } from 'better-auth/adapters/prisma';
import { isAPIError } from 'better-auth/api';
import { getCookies } from 'better-auth/cookies';
import { betterAuth } from 'better-auth/minimal';
import { isStoreError, RequestError, StoreError } from '@/lib/common/errors';
import { cookiePathOf } from '@/lib/paths';
import type { AccountContext } from './context';
import { withCurrentSignature } from './earlier-sessions';
import { MAX_PASSWORD_LENGTH, MIN_PASSWORD_LENGTH } from './password-limits';

const SESSION_SECONDS = 30 * 86_400;

/** The methods that change a session resolve to the Set-Cookie values to send. */
export interface Sessions {
  userId(headers: Headers): Promise<string | null>;
  signIn(email: string, password: string): Promise<string[]>;
  signOut(headers: Headers): Promise<string[]>;
  /** Also ends the person's other sessions. */
  changePassword(headers: Headers, currentPassword: string, newPassword: string): Promise<string[]>;
}

/** better-auth wraps some failures of the store in an error of its own, which would be answered 500 and not 503. */
function rethrowUnwrapped(error: unknown): never {
  throw error instanceof Error && isStoreError(error.cause) ? error.cause : error;
}

async function cookiesOf(call: Promise<{ headers: Headers }>, refusal: RequestError): Promise<string[]> {
  try {
    return (await call).headers.getSetCookie();
  } catch (error) {
    if (isAPIError(error) && error.statusCode < 500) throw refusal;
    rethrowUnwrapped(error);
  }
}

/** better-auth's own HTTP routes are not mounted, so there is no way to sign up but an invitation. */
export function createSessions(context: AccountContext, publicUrl: string | undefined): Sessions {
  const { db, derive } = context;
  const { api, options } = betterAuth({
    baseURL: publicUrl ?? 'http://localhost',
    secret: derive('sessions'),
    database: prismaAdapter(db.prisma, { provider: db.dialect }),
    emailAndPassword: {
      enabled: true,
      disableSignUp: true,
      minPasswordLength: MIN_PASSWORD_LENGTH,
      maxPasswordLength: MAX_PASSWORD_LENGTH,
    },
    // Pages cannot set cookies while they render, so a session has a fixed end.
    session: { expiresIn: SESSION_SECONDS, disableSessionRefresh: true },
    advanced: {
      cookiePrefix: 'footfall',
      useSecureCookies: publicUrl?.startsWith('https:') ?? false,
      defaultCookieAttributes: { path: cookiePathOf(publicUrl) },
      ipAddress: { disableIpTracking: true },
    },
    databaseHooks: {
      session: { create: { before: async (session) => ({ data: { ...session, ipAddress: null, userAgent: null } }) } },
    },
    telemetry: { enabled: false },
    logger: { disabled: true },
  });

  const cookieName = getCookies(options).sessionToken.name;
  const current = (headers: Headers): Promise<Headers> => withCurrentSignature(context, cookieName, headers);

  const userId: Sessions['userId'] = async (headers) =>
    (await api.getSession({ headers: await current(headers) }).catch(rethrowUnwrapped))?.user.id ?? null;

  return {
    userId,
    signIn: (email, password) =>
      cookiesOf(
        api.signInEmail({ body: { email, password }, returnHeaders: true }),
        new RequestError(401, 'wrong_credentials', 'The email address or the password is wrong.'),
      ),
    async signOut(headers) {
      const reply = await api.signOut({ headers: await current(headers), returnHeaders: true });
      // better-auth reports success even where it could not delete the session.
      if (await userId(headers)) throw new StoreError('database', 'unknown', new Error('A session was not deleted.'));
      return reply.headers.getSetCookie();
    },
    changePassword: async (headers, currentPassword, newPassword) =>
      cookiesOf(
        api.changePassword({
          headers: await current(headers),
          body: { currentPassword, newPassword, revokeOtherSessions: true },
          returnHeaders: true,
        }),
        new RequestError(403, 'wrong_password', 'The current password is wrong.'),
      ),
  };
}
