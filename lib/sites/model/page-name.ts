import { cutRoute } from '@/lib/protocol/page';

export const MAX_PAGE_BYTES = 2_048;

/**
 * Whether a name goes on past the end of its hash route. The script of release 91cbd59 made such names, and what follows
 * the route can be a Telegram user's id and name, or a sign-in code.
 */
export function isUnsafeName(page: string): boolean {
  const route = /#(\/.*)/s.exec(page)?.[1] ?? '';
  return cutRoute(route) !== route;
}

/** PostgreSQL cannot hold NUL in text. */
export function isStorablePage(page: string): boolean {
  const fits = page.startsWith('/') && !page.includes('\0') && Buffer.byteLength(page) <= MAX_PAGE_BYTES;
  return fits && !isUnsafeName(page);
}
