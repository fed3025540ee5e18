/** What people are shown of a site's name and hosts. Not for client components, as it uses Node's IDNA. */
import { domainToUnicode } from 'node:url';

interface SiteNames {
  name: string | null;
  domain: string;
}

/** `例子.中国` for `xn--fsqu00a.xn--fiqs8s`. Hosts are stored and compared in Punycode, as browsers send them. */
export function readableHost(host: string): string {
  return (host.includes('xn--') && domainToUnicode(host)) || host;
}

/**
 * What a site is called wherever it is shown or chosen.
 * @param namesakes How many older sites have the same name, or without one the same domain.
 */
export function displayNameOf({ name, domain }: SiteNames, namesakes: number): string {
  const plain = name ?? readableHost(domain);
  return namesakes > 0 ? `${plain} (${namesakes + 1})` : plain;
}

/** The domain to show beside a site's name. Without a name of its own, the site already goes by it. */
export function domainBeside({ name, domain }: SiteNames): string | undefined {
  return name === null ? undefined : readableHost(domain);
}
