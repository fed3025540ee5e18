/** Simulated labels, in proportion to the views that a site already has. Every host is a reserved example name. */
import { isRefusal } from '@/lib/common/refusal';
import type { Database } from '@/lib/db/database';
import { OTHER_SOURCE } from '@/lib/protocol/match';
import { readLabelReport } from '@/lib/sites/intake/label-report';
import { writeLabels } from '@/lib/sites/intake/label-writer';
import { COUNTERS, FACETS } from '@/lib/sites/model/counters';
import type { Site } from '@/lib/sites/model/site';
import { readCounter, readEndDays } from '@/lib/sites/store/counters';
import { readFacetDays } from '@/lib/sites/store/facets';
import { writeSiteStep } from '@/lib/sites/store/lock';
import { skewed, type Random } from './random';

interface Day {
  day: number;
  visitors: number;
  otherArrivals: number;
}

/** Each list is in order of popularity. */
const TIME_ZONES = `Asia/Shanghai America/New_York Europe/Berlin Asia/Hong_Kong Asia/Tokyo Asia/Singapore Asia/Calcutta
  Europe/London Asia/Taipei America/Los_Angeles UTC America/Toronto Australia/Sydney Europe/Paris America/Sao_Paulo
  Asia/Seoul Europe/Amsterdam Asia/Jakarta Europe/Warsaw Africa/Lagos America/Mexico_City Europe/Madrid
  Africa/Johannesburg Europe/Stockholm Pacific/Auckland America/Buenos_Aires Africa/Nairobi Asia/Dubai`.split(/\s+/);
const REFERRERS = ['weekly', 'forum', 'blogroll', 'notes', 'links', 'wiki', 'reader', 'planet', 'docs', 'club'];

/** The chance that a visitor does each on a day. */
const EVENT_CHANCES = {
  'copy-code': 0.11,
  'outbound:code.example': 0.06,
  subscribe: 0.022,
  'download:pdf': 0.016,
  'outbound:docs.example': 0.012,
  '404': 0.007,
};
const REPEAT_CHANCE = 0.25;

/** Each comes round every so many days, brings this share of its first day's visitors, and then fades. */
const CAMPAIGNS = [
  { fields: 'weekly-letter\nnewsletter\nemail', everyDays: 7, share: 0.09 },
  { fields: 'new-post\nchannel\nsocial', everyDays: 11, share: 0.06 },
  { fields: 'new-post\nfeed\nrss', everyDays: 11, share: 0.03 },
  { fields: 'meetup-talk\nslides\nqr', everyDays: 29, share: 0.08 },
];

function pickByRank(list: readonly string[], random: Random): string {
  return list[skewed(random, list.length)] ?? '';
}

/** The request bodies of one day. */
function* bodiesOf({ day, visitors, otherArrivals }: Day, random: Random): Generator<string> {
  for (let arrival = 0; arrival < otherArrivals; arrival++) yield `referrer\n${pickByRank(REFERRERS, random)}.example`;
  for (let visitor = 0; visitor < visitors; visitor++) {
    yield `country\n${pickByRank(TIME_ZONES, random)}`;
    for (const { fields, everyDays, share } of CAMPAIGNS) {
      if (random() < share / 2 ** (day % everyDays)) yield `campaign\n${fields}`;
    }
    for (const [name, chance] of Object.entries(EVENT_CHANCES)) {
      if (random() >= chance) continue;
      yield `event\n${name}\n1`;
      while (random() < REPEAT_CHANCE) yield `event\n${name}\n0`;
    }
  }
}

/** Reads and writes them as the server does, so only the labels that the site has on are counted. */
export async function simulateLabels(db: Database, site: Site, random: Random): Promise<void> {
  const [from = 0, to = 0] = await readEndDays(db, site.key, 'counted');
  const scope = { db, site, range: { from, to } };
  const sources = await readFacetDays(scope, FACETS.source, { other: OTHER_SOURCE });
  const arrivals = new Map(sources.map(({ day, other }) => [day, other]));
  const days = (await readCounter(scope, COUNTERS.siteDay)).map(({ day, visitors }) => ({
    day,
    visitors,
    otherArrivals: arrivals.get(day) ?? 0,
  }));
  for (const figures of days) {
    const reports = [...bodiesOf(figures, random)].flatMap((body) => {
      const report = readLabelReport(Buffer.from(body), site);
      return isRefusal(report) ? [] : [{ ...report, site, day: figures.day }];
    });
    await writeSiteStep(db, site.key, (sql) => writeLabels(sql, reports));
  }
}

/** One for each of the visitor-days that the site has. */
export async function simulateCountries(db: Database, site: Site, random: Random): Promise<void> {
  const [from = 0, to = 0] = await readEndDays(db, site.key, 'counted');
  for (const { day, visitors } of await readCounter({ db, site, range: { from, to } }, COUNTERS.siteDay)) {
    const reports = Array.from({ length: visitors }).flatMap(() => {
      const report = readLabelReport(Buffer.from(`country\n${TIME_ZONES[skewed(random, TIME_ZONES.length)]}`), site);
      return isRefusal(report) ? [] : [{ ...report, site, day }];
    });
    await writeSiteStep(db, site.key, (sql) => writeLabels(sql, reports));
  }
}
