/** Page identity: the one way that the tracker, the server, badges and importers turn an address into a page. */

type AddressParts = Pick<URL, 'pathname' | 'search' | 'hash'>;

const cleanPath = (path: string): string => {
  try {
    path = decodeURI(path);
  } catch {
    // A stray percent sign: the path stays as written.
  }
  // The leading group keeps the match linear on a long run of slashes.
  return path.normalize().replace(/(^|[^/])\/*(\/index\.html?)?$/, '$1') || '/';
};

/** The page of a parsed address, such as `location`. `sortedParams` comes from `sortParams`. */
export function pageOfParts(parts: AddressParts, sortedParams: readonly string[]): string {
  // Parsed anew each time, as the repeated text compresses to fewer of the tracker's bytes than a variable does.
  const query = sortedParams
    .filter((name) => new URLSearchParams(parts.search).get(name))
    .map((name) => name + '=' + new URLSearchParams(parts.search).get(name))
    .join('&');
  const route = cleanPath(parts.hash.match(/^#!?(\/[^?]*)/)?.[1] || '');
  return cleanPath(parts.pathname) + (query && '?' + query) + (route[1] ? '#' + route : '');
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
export const hashPage = (page: string): number =>
  new TextEncoder().encode(page).reduce((hash, byte) => Math.imul(hash ^ byte, 16777619), 2166136261) >>> 0;

export function formatHash(hash: number): string {
  return hash.toString(16).padStart(8, '0');
}

/** Null unless `text` is 8 hex digits. */
export function parseHash(text: string): number | null {
  return /^[0-9a-f]{8}$/i.test(text) ? parseInt(text, 16) : null;
}
