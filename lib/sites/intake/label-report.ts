/** Reads the body of `POST /s/{site}/label`: a label's name and its fields, one to a line. */
import { isRefusal, Refusal } from '@/lib/common/refusal';
import { bareHost } from '@/lib/protocol/match';
import { countryOf } from '@/lib/sites/model/country';
import type { LabelReport } from '@/lib/sites/model/labels';
import type { SiteRefusal } from '@/lib/sites/model/refusal';
import { LABELS, type Label, type SiteSettings } from '@/lib/sites/model/site';

export const MAX_LABEL_BYTES = 1024;
export const MAX_VALUE_LENGTH = 100;

type LabelSettings = Pick<SiteSettings, 'labels' | 'autoEvents' | 'learnPaths'>;

const FIELD_COUNTS: Record<Label, number> = { referrer: 1, campaign: 3, event: 2, country: 1 };

const utf8 = new TextDecoder();

const malformed = (message: string): SiteRefusal => new Refusal('malformed', message);
const turnedOff = (what: string): SiteRefusal => new Refusal('turned_off', `${what} is switched off for this site.`);

/** Controls and direction overrides could garble a list or a terminal, and PostgreSQL cannot hold NUL. */
function clean(field: string): string {
  const text = field
    .replace(/[\p{Cc}\u202a-\u202e\u2066-\u2069\s]+/gu, ' ')
    .normalize('NFC')
    .trim();
  return [...text].slice(0, MAX_VALUE_LENGTH).join('').trimEnd();
}

/** Anything more than a host is refused rather than trimmed, so that a sender who leaks paths finds out. */
function hostIn(field: string): string | SiteRefusal {
  const host = bareHost(field.toLowerCase());
  if (!/^([\w-][\w.-]*|\[[\da-f:]+\])$/.test(host)) return malformed('A host name must come without port or path.');
  // A page that is served from a bare address may well be on the visitor's own machine.
  return /^([\d.]+|\[.*)$/.test(host) ? 'IP address' : host;
}

function eventName(name: string, { autoEvents, learnPaths }: LabelSettings): string | SiteRefusal {
  const [, kind, detail = ''] = /^(outbound|download):(.*)$/.exec(name) ?? [];
  if (kind !== 'outbound' && kind !== 'download') return name;
  if (!autoEvents.includes(kind)) return turnedOff(`The ${kind} event`);
  if (kind === 'outbound') {
    const host = hostIn(detail);
    return isRefusal(host) ? host : `outbound:${host}`;
  }
  // A file's name is part of a path. A script cached before learnPaths went off may still send one.
  return learnPaths ? name : `download:${/(?:^|\.)(\w{1,8})$/.exec(detail)?.[1]?.toLowerCase() ?? 'file'}`;
}

/** @param proxyCountry What a trusted proxy says of the request, if anything. */
export function readLabelReport(
  body: Uint8Array,
  site: LabelSettings,
  proxyCountry?: string,
): LabelReport | SiteRefusal {
  const [first, ...fields] = utf8.decode(body).split('\n');
  const label = LABELS.find((each) => each === first);
  if (!label) return malformed(`The first line must be one of ${LABELS.join(', ')}.`);
  if (!site.labels.includes(label)) return turnedOff(`The ${label} label`);
  if (fields.length !== FIELD_COUNTS[label]) {
    return malformed(`The ${label} label takes ${FIELD_COUNTS[label] + 1} lines, not ${fields.length + 1}.`);
  }
  const [given = '', second = '', third = ''] = fields.map(clean);
  if (!given && label !== 'country') return malformed(`The ${label} has no name.`);

  const report = (name: string | SiteRefusal, rest?: Partial<LabelReport>): LabelReport | SiteRefusal =>
    isRefusal(name) ? name : { label, name: clean(name), source: '', medium: '', isConversion: false, ...rest };
  switch (label) {
    case 'referrer':
      return report(hostIn(given));
    case 'campaign':
      return report(given, { source: second, medium: third });
    case 'country':
      return report(countryOf(proxyCountry, given));
    case 'event':
      if (second !== '0' && second !== '1') return malformed('An event’s last line must be 0 or 1.');
      return report(eventName(given, site), { isConversion: second === '1' });
  }
}
