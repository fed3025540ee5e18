/** Apart from domains.ts, so that the list of public suffixes stays out of pages and of the intake. */
import { getDomain } from 'tldts';
import { hostOfAlias, normaliseAlias } from './domains';

/**
 * Whether a wildcard would take in other people's sites, as `*.com`, `*.co.uk` and `*.github.io` would. An IP address has
 * no subdomains.
 */
export function isTooWide(text: string): boolean {
  const alias = normaliseAlias(text) ?? '';
  const host = hostOfAlias(alias);
  return host !== alias && host !== 'localhost' && !getDomain(host, { allowPrivateDomains: true });
}
