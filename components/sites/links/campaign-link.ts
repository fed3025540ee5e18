import { isHostOf, normaliseDomain } from '@/lib/sites/model/domains';
import type { Site } from '@/lib/sites/model/site';

export const CAMPAIGN_PARAMS = ['utm_campaign', 'utm_source', 'utm_medium'] as const;
export type CampaignTags = Record<(typeof CAMPAIGN_PARAMS)[number], string>;

export type LinkSite = Pick<Site, 'domain' | 'aliases'> & { origin: string };

/** Of a whole address, one without its scheme, or a path on the site. Null for what is no web address. */
export function landingUrl(address: string, site: LinkSite): URL | null {
  const text = address.trim();
  const [first = ''] = text.replace(/^\/\//, '').split(/[/?#]/);
  const isOwnHost = isHostOf(site, normaliseDomain(first) ?? '');
  const isHost = isOwnHost || (first.includes('.') && !/\.(html?|php)$/i.test(first));
  const hasScheme = !isOwnHost && /^[a-z][a-z\d+-]*:/i.test(text);
  const scheme = isOwnHost ? new URL(site.origin).protocol : 'https:';
  try {
    const url = new URL(isHost && !hasScheme ? `${scheme}//${text}` : text, site.origin);
    return /^https?:$/.test(url.protocol) ? url : null;
  } catch {
    return null;
  }
}

/** The address's own query stays as it was written, since some servers mind its spelling. A tag replaces its like. */
export function campaignLink(landing: URL, tags: CampaignTags): string {
  const given = CAMPAIGN_PARAMS.filter((name) => tags[name].trim());
  const own = landing.search
    .slice(1)
    .split('&')
    .filter((pair) => pair && !given.some((name) => new URLSearchParams(pair).has(name)));
  const added = new URLSearchParams(given.map((name) => [name, tags[name].trim()]));
  const link = new URL(landing);
  link.search = [...own, added.toString()].filter(Boolean).join('&');
  return link.href;
}
