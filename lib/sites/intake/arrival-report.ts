/** Reads the lines in which a browser tells how it arrived: as it does so, and later with each event. */
import { isRefusal } from '@/lib/common/refusal';
import { SOURCES } from '@/lib/protocol/codes';
import { OTHER_SOURCE, WITHIN_SITE } from '@/lib/protocol/match';
import type { ArrivalFacts } from '@/lib/sites/model/arrivals';
import type { SiteRefusal } from '@/lib/sites/model/refusal';
import { hostIn, malformed, type NamedFields } from './label-fields';

const MAX_HASH = 2 ** 32 - 1;

export function hashIn(field = ''): number | SiteRefusal {
  const isHash = /^\d{1,10}$/.test(field) && Number(field) <= MAX_HASH;
  return isHash ? Number(field) : malformed('A page must be given as its hash, in decimal.');
}

export function readArrival(fields: NamedFields): ArrivalFacts | SiteRefusal {
  const { source = '', referrer = '', campaign = '' } = fields;
  const code = Number(source);
  if (!/^\d{1,3}$/.test(source) || code === WITHIN_SITE) return malformed('An arrival needs the code of its source.');
  const landing = hashIn(fields.landing);
  if (isRefusal(landing)) return landing;
  const host = referrer && hostIn(referrer);
  if (isRefusal(host)) return host;
  return { source: code < SOURCES.length ? code : OTHER_SOURCE, referrer: host, campaign, landing };
}

/** The arrival that an event tells of, if it is whole. */
export function arrivalIn(fields: NamedFields): ArrivalFacts | undefined {
  const arrival = readArrival(fields);
  return isRefusal(arrival) ? undefined : arrival;
}
