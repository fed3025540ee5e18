import { bareHost, namesCovering } from '@/lib/protocol/match';
import { pageOf } from '@/lib/protocol/page';
import type { Site } from './site';

const HOST_NAME = /^(?=.{1,253}$)[a-z0-9_]([\w-]{0,61}\w)?(\.[a-z0-9_]([\w-]{0,61}\w)?)*$/;
/** With those under which apps serve their own pages. */
const WEB_SCHEME = /^((https?|capacitor|ionic|tauri|app):)?\/\//i;
const WILDCARD = '*.';

/**
 * The host in whatever was typed or pasted, as a browser writes it in `Origin`: lower case, Punycode, no port.
 * Null where there is none.
 */
export function normaliseDomain(text: string): string | null {
  const typed = text.trim().replace(WEB_SCHEME, '');
  const isBareIpv6 = /^[0-9a-f]*:[0-9a-f]*:[0-9a-f:.]*$/i.test(typed);
  const address = `http://${isBareIpv6 ? `[${typed}]` : typed}`;
  // The parser would read another scheme as a host, an e-mail address as a user and host, and "12" as 0.0.0.12.
  if (/^[^/?#]*(:\/\/|@|\s)|^\/|^\d*$/.test(typed) || !URL.canParse(address)) return null;
  const host = new URL(address).hostname.replace(/\.$/, '');
  return host.startsWith('[') || HOST_NAME.test(host) ? host : null;
}

/** An alias without its wildcard. */
export function hostOfAlias(alias: string): string {
  return alias.startsWith(WILDCARD) ? alias.slice(WILDCARD.length) : alias;
}

/** As `normaliseDomain`, but it may begin with `*.`. */
export function normaliseAlias(text: string): string | null {
  const typed = text.trim().replace(WEB_SCHEME, '');
  if (!typed.startsWith(WILDCARD)) return normaliseDomain(text);
  const host = normaliseDomain(hostOfAlias(typed));
  return host && WILDCARD + host;
}

export function isHostOf(site: Pick<Site, 'domain' | 'aliases'>, host: string): boolean {
  // Every report is checked, and nearly all come from the domain itself.
  if (host === site.domain) return true;
  const names = namesCovering(bareHost(host));
  return [site.domain, ...site.aliases].some((own) => names.includes(bareHost(own)));
}

/** The page of an address as people type one, which may start with the site's domain and no scheme. */
export function typedPage(address: string, site: Pick<Site, 'domain' | 'aliases' | 'keepParams'>): string {
  const text = address.trim();
  const [, authority = '', rest = ''] = /^(?:\/\/)?([^/?#]*)(.*)$/s.exec(text) ?? [];
  return pageOf(isHostOf(site, normaliseDomain(authority) ?? '') ? rest : text, site.keepParams);
}
