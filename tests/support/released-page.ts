import { pageOf } from '@/lib/protocol/page';
import { SITE_DEFAULTS } from '@/lib/sites/model/site';

function cleanPath(path: string) {
  let decoded = path;
  try {
    decoded = decodeURI(path);
  } catch {
    // It stays as written.
  }
  return decoded
    .normalize()
    .replace(/\/index\.html?$/, '')
    .replace(/\/+$/, '');
}

/** The page that release 91cbd59 made of an address: its route ended only at a query. */
export function releasedPageOf(address: string) {
  const { pathname, search, hash } = new URL(address, 'http://host');
  const route = cleanPath(hash.match(/^#!?(\/[^?]*)/)?.[1] ?? '');
  return pageOf(pathname + search, SITE_DEFAULTS.keepParams) + (route && `#${route}`);
}
