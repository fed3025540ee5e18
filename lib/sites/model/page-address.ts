/** The way back from a page to an address that a browser can open. */

/** `decodeURI` leaves the escapes of reserved characters as they are, so a page still has them. */
const RESERVED_ESCAPE = /%25(2[346bcf]|3[abdf]|40)/gi;

function isKeptAsWritten(path: string): boolean {
  try {
    decodeURI(path);
    return false;
  } catch {
    // Escapes that are not UTF-8, as in the addresses of old GBK blogs.
    return /%[89a-f][\da-f]/i.test(path);
  }
}

function encodePath(path: string): string {
  const encoded = encodeURI(path);
  return isKeptAsWritten(path) ? encoded.replaceAll('%25', '%') : encoded.replace(RESERVED_ESCAPE, '%$1');
}

function encodeQuery(query: string): string {
  return encodeURI(query).replace(/[#+]/g, encodeURIComponent);
}

/**
 * The page as an address from the site's root. It never begins with `//`, which as a link would name another host.
 * A page has lost any trailing slash, so `withSlash` puts one back.
 */
export function addressOfPage(page: string, withSlash = false): string {
  // Through bytes, which mends the lone surrogates that `encodeURI` refuses.
  const text = new TextDecoder().decode(new TextEncoder().encode(page));
  const [, path = '', query, route] = /^([^?#]*)(?:\?(.*?))?(?:#(\/.*))?$/s.exec(text) ?? [text, text];
  let address = encodePath(path)
    .replace(/^(?!\/)/, '/')
    .replace(/^\/\//, '/.//');
  if (withSlash && !address.endsWith('/')) address += '/';
  if (query) address += `?${encodeQuery(query)}`;
  if (route) address += `#${encodePath(route)}`;
  return address;
}
