import { parseCookies, setRequestCookie } from 'better-auth/cookies';
import { constantTimeEqual, makeSignature } from 'better-auth/crypto';
import type { AccountContext } from './context';

/**
 * A session from before there was a server key has a cookie signed with HLL_SECRET. So that an upgrade signs nobody out,
 * this gives the headers with such a cookie signed anew. For any later session that signature is worth nothing.
 */
export async function withCurrentSignature(
  context: AccountContext,
  cookieName: string,
  headers: Headers,
): Promise<Headers> {
  const cookie = parseCookies(headers.get('cookie') ?? '').get(cookieName);
  const [token, signature] = cookie?.split('.') ?? [];
  if (!token || !signature) return headers;
  if (!constantTimeEqual(signature, await makeSignature(token, context.deriveEarlier('sessions')))) return headers;
  if (!(await context.db.prisma.session.count({ where: { token, isSignedWithHllSecret: true } }))) return headers;
  const renewed = new Headers(headers);
  setRequestCookie(renewed, cookieName, `${token}.${await makeSignature(token, context.derive('sessions'))}`);
  return renewed;
}
