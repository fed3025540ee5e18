import { RequestError } from '@/lib/common/errors';
import { hashSecret, matchesHash } from '@/lib/common/secrets';
import { cookiePathOf } from '@/lib/paths';
import type { AccountContext } from './context';
import { verifyPassword } from './passwords';
import { keysOf, type Share } from './shares';

const UNLOCK_SECONDS = 30 * 86_400;

/** `name=value` of the cookie that shows a link's password was given. It is the same for everyone who gave it. */
function unlockCookie(context: AccountContext, share: Share): string {
  return `footfall.share.${share.id}=${keysOf(context, share)(`unlock ${share.id} ${share.passwordHash}`)}`;
}

export function isUnlocked(context: AccountContext, share: Share, headers: Headers): boolean {
  if (!share.passwordHash) return true;
  const expected = hashSecret(unlockCookie(context, share));
  return (headers.get('cookie') ?? '').split(';').some((cookie) => matchesHash(cookie.trim(), expected));
}

/** Inside another site's frame a browser keeps only a partitioned cookie, and that needs HTTPS. */
function reachOf({ frameOrigins }: Share, baseUrl: string): string {
  if (!baseUrl.startsWith('https:')) return 'SameSite=Lax';
  return frameOrigins.length ? 'SameSite=None; Secure; Partitioned' : 'SameSite=Lax; Secure';
}

/** Resolves to a Set-Cookie value. */
export async function unlockShare(
  context: AccountContext,
  share: Share,
  password: string,
  baseUrl: string,
): Promise<string> {
  if (share.passwordHash && !(await verifyPassword(password, share.passwordHash))) {
    throw new RequestError(403, 'wrong_password', 'The password is wrong.');
  }
  const attributes = `Path=${cookiePathOf(baseUrl)}; Max-Age=${UNLOCK_SECONDS}; HttpOnly; ${reachOf(share, baseUrl)}`;
  return `${unlockCookie(context, share)}; ${attributes}`;
}
