const SOME_ORIGIN = 'http://footfall.invalid';
const MAX_LENGTH = 2_048;

/** Set on every request for a page: its path and query, without the base path. */
export const PAGE_PATH_HEADER = 'x-footfall-page';

/** The path and query to go to after signing in. Anything that would lead off this instance gives the home page. */
export function returnPathOf(asked: unknown): string {
  if (typeof asked !== 'string' || asked.length > MAX_LENGTH || !URL.canParse(asked, SOME_ORIGIN)) return '/';
  const { origin, pathname, search } = new URL(asked, SOME_ORIGIN);
  return origin === SOME_ORIGIN && /^\/(?!\/)/.test(pathname) ? pathname + search : '/';
}
