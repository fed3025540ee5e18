/** A visitor's country or region as an ISO 3166 code. No address is ever looked up. */
import { getCountry, getTimezone } from 'countries-and-timezones';

/** CLDR's code for an unknown region. */
export const UNKNOWN_COUNTRY = 'ZZ';

/** Cloudflare's, CloudFront's and Vercel's, and one for a proxy that you set up yourself. */
export const COUNTRY_HEADERS = ['cf-ipcountry', 'cloudfront-viewer-country', 'x-vercel-ip-country', 'x-country-code'];

/** Kosovo has no ISO code and no zone of its own, but proxies name it. */
const KOSOVO = 'XK';

/** The library lists two for this zone. This is the one that the time zone database's zone.tab gives. */
const CORRECTIONS = new Map([['Europe/Simferopol', 'UA']]);

export function countryOf(proxyCountry: string | undefined, timeZone: string): string {
  // Proxies also send codes that are no place, such as XX for unknown and T1 for Tor.
  const code = proxyCountry?.trim().toUpperCase() ?? '';
  if (/^[A-Z]{2}$/.test(code) && (code === KOSOVO || getCountry(code))) return code;
  // Where several share a zone, the first is the one whose city names it.
  return CORRECTIONS.get(timeZone) ?? getTimezone(timeZone)?.countries?.[0] ?? UNKNOWN_COUNTRY;
}
