import { hashPage, parseHash } from '@/lib/protocol/page';
import { typedPage } from '@/lib/sites/model/domains';
import type { Site } from '@/lib/sites/model/site';

/** PostgreSQL refuses NUL, typed or decoded, and no name holds one. */
function cleaned(search: string): string {
  return search.replace(/\0|%00/g, '').trim();
}

/** As a path is stored. */
export function decodedSearch(search: string): string {
  const text = cleaned(search);
  try {
    return decodeURI(text).normalize();
  } catch {
    return text;
  }
}

/** The condition that a row with `hash`, `path` and `collidingPath` matches what someone typed or pasted, or its title does. */
export function searchSql(search: string, site: Site): { sql: string; params: (string | number)[] } {
  const text = cleaned(search);
  if (!text) return { sql: '1 = 1', params: [] };
  const pattern = (part: string): string => `%${part.replace(/[%_!]/g, '!$&')}%`;
  const hash = parseHash(text) ?? hashPage(typedPage(text, site));
  const holds = (column: string): string => `LOWER("${column}") LIKE LOWER(?) ESCAPE '!'`;
  const titled = `SELECT "hash" FROM "PageTitle" WHERE "siteKey" = ${site.key} AND ${holds('title')}`;
  return {
    sql: `("hash" = ? OR ${holds('path')} OR ${holds('path')} OR ${holds('collidingPath')} OR "hash" IN (${titled}))`,
    params: [hash, pattern(text), pattern(decodedSearch(text)), pattern(decodedSearch(text)), pattern(text)],
  };
}
