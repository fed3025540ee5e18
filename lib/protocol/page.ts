/** Page identity: the one way that the tracker, the server, badges and importers turn an address into a page. */

type AddressParts = Pick<URL, 'pathname' | 'search' | 'hash'>;

const FNV_OFFSET_BASIS = 0x811c9dc5;
const FNV_PRIME = 0x01000193;

/**
 * Telegram's launch data and sign-in codes arrive in the fragment as `name=value`, and routers make a route of them, some
 * with the punctuation percent-encoded or escaped for HTML. This is a separator, a name and an `=`. The two lookaheads pass
 * over the padding of base64: an `=` that ends a segment whose length is a multiple of four, and one that is doubled or
 * ends the route.
 */
const PARAMETER = /(\/(?!([\w-]{4})*[\w-]{3}=[/&])|&(amp;)*|%26|%2F|%3F|%23)[^/&=;%\s]+(=|%3D)(?!=|%3D|\/*$)/i;

/** A route ends before its own query, its own anchor and its first parameter. */
export function cutRoute(route: string): string {
  const path = route.replace(/[?#].*/s, '');
  return path.slice(0, path.match(PARAMETER)?.index);
}

function decodePath(path: string): string {
  try {
    return decodeURI(path).normalize();
  } catch {
    // A stray percent sign: the path stays as written.
    return path.normalize();
  }
}

function trimPath(path: string): string {
  const withoutIndex = path.replace(/\/index\.html?$/, '');
  // The leading group keeps the match linear on a long run of slashes.
  const withoutTrailingSlashes = withoutIndex.replace(/(^|[^/])\/+$/, '$1');
  return withoutTrailingSlashes || '/';
}

/** The page of a parsed address, such as `location`. `sortedParams` comes from `sortParams`. */
export function pageOfParts(parts: AddressParts, sortedParams: readonly string[]): string {
  const params = new URLSearchParams(parts.search);
  const query = sortedParams
    .filter((name) => params.get(name))
    .map((name) => `${name}=${params.get(name)}`)
    .join('&');
  const rawRoute = parts.hash.match(/^#!?(\/.*)/)?.[1] ?? '';
  // Cut twice: a stray percent sign in a parameter would stop the decoding, and decoding may reveal a parameter.
  const route = trimPath(cutRoute(decodePath(cutRoute(rawRoute))));

  let page = trimPath(decodePath(parts.pathname));
  if (query) page += `?${query}`;
  if (route !== '/') page += `#${route}`;
  return page;
}

export function sortParams(keepParams: readonly string[]): string[] {
  return [...new Set(keepParams)].sort();
}

/**
 * The page of a raw address: a whole URL, or a path with its query and fragment. Never pass it a page, as
 * decoding twice can change one (`/a%2520b`).
 */
export function pageOf(address: string, keepParams: readonly string[]): string {
  const path = address.trim().replace(/^[a-z][a-z\d+.-]*:\/\/[^/\\?#]*/i, '');
  // Parsed as a browser would, under a fixed host so that `//a` stays a path.
  const url = new URL(`http://host${/^[/\\]/.test(path) ? '' : '/'}${path}`);
  return pageOfParts(url, sortParams(keepParams));
}

/** FNV-1a, 32 bits, unsigned, of a page that is already normalised. */
export function hashPage(page: string): number {
  let hash = FNV_OFFSET_BASIS;
  for (const byte of new TextEncoder().encode(page)) hash = Math.imul(hash ^ byte, FNV_PRIME);
  return hash >>> 0;
}

export function formatHash(hash: number): string {
  return hash.toString(16).padStart(8, '0');
}

/** Null unless `text` is 8 hex digits. */
export function parseHash(text: string): number | null {
  return /^[0-9a-f]{8}$/i.test(text) ? parseInt(text, 16) : null;
}
