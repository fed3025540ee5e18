/** Page identity: the one way that the tracker, the server, badges and importers turn an address into a page. */

type AddressParts = Pick<URL, 'pathname' | 'search' | 'hash'>;

const FNV_OFFSET_BASIS = 0x811c9dc5;
const FNV_PRIME = 0x01000193;

function decodePath(path: string): string {
  try {
    return decodeURI(path);
  } catch {
    // A stray percent sign: the path stays as written.
    return path;
  }
}

function cleanPath(path: string): string {
  const withoutIndex = decodePath(path)
    .normalize()
    .replace(/\/index\.html?$/, '');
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
  const route = cleanPath(parts.hash.match(/^#!?(\/[^?]*)/)?.[1] ?? '');

  let page = cleanPath(parts.pathname);
  if (query) page += `?${query}`;
  if (route !== '/') page += `#${route}`;
  return page;
}

export function sortParams(keepParams: readonly string[]): string[] {
  return [...new Set(keepParams)].sort();
}

/**
 * The page of a raw address: a whole `http(s)` URL, or a path with its query and fragment. Never pass it a page, as
 * decoding twice can change one (`/a%2520b`).
 */
export function pageOf(address: string, keepParams: readonly string[]): string {
  const path = address.trim().replace(/^https?:\/\/[^/\\?#]*/i, '');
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
