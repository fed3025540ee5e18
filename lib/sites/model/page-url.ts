import type { Site } from './site';

/** Escapes of reserved characters, which a page keeps as they were written. */
const ESCAPED_TWICE = /%25(2[346BCF]|3[ABDF]|40)/gi;
const PARTS = /^(.*?)(?:\?(.*?))?(#\/.*)?$/s;
/** Hosts that seldom have a certificate. */
const LOCAL_HOST = /^(localhost|[\d.]+|\[.*\])$|\.localhost$/;

function encodePath(path: string): string {
  return encodeURI(path).replace(ESCAPED_TWICE, '%$1');
}

/** A page's query holds its values decoded. */
function encodeQuery(query: string): string {
  return encodeURIComponent(query).replace(/%26|%3D/g, decodeURIComponent);
}

/** Where a page is on the site's own domain. A path begins with a slash, so no name can lead to another host. */
export function pageUrl({ domain }: Pick<Site, 'domain'>, page: string): string {
  const [, path = '', query, route = ''] = PARTS.exec(page) ?? [];
  const scheme = LOCAL_HOST.test(domain) ? 'http' : 'https';
  return `${scheme}://${domain}${encodePath(path)}${query ? `?${encodeQuery(query)}` : ''}${encodePath(route)}`;
}
