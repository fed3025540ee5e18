/** What simulated readers' browsers tell of their arrivals, events and purchases. Unlisted hosts are reserved example names. */
import { entryOf } from '@/lib/common/lists';
import { localDay } from '@/lib/common/local-time';
import { isRefusal } from '@/lib/common/refusal';
import type { Database, SqlTransaction } from '@/lib/db/database';
import { SOURCES } from '@/lib/protocol/codes';
import { DIRECT, OTHER_SOURCE, WITHIN_SITE } from '@/lib/protocol/match';
import { hashPage } from '@/lib/protocol/page';
import { SEEN_PAGE, type Report } from '@/lib/protocol/report';
import { arrivalIntake, brokenPageIntake } from '@/lib/sites/intake/arrival-intake';
import type { MessageKind } from '@/lib/sites/intake/intake';
import { labelIntake } from '@/lib/sites/intake/label-intake';
import type { TimedReport } from '@/lib/sites/intake/view';
import { typedPage } from '@/lib/sites/model/domains';
import type { Site } from '@/lib/sites/model/site';
import { writeSiteStep } from '@/lib/sites/store/lock';
import { skewed, weighted, type Random, type Weights } from './random';

/** For the blog's list of pages. Each view of one is a 404. */
export const BROKEN_PAGES: Weights<string> = [
  ['/posts/hyperloglog-explianed', 1.2],
  ['/feed', 0.7],
  ['/2019/hello-world', 0.4],
];
const BROKEN_HASHES = new Set(BROKEN_PAGES.map(([page]) => hashPage(page)));

/** In order of popularity. */
const REFERRERS = ['weekly', 'forum', 'blogroll', 'notes', 'links', 'wiki', 'reader', 'planet', 'docs', 'club'];

/** Each comes round every so many days, tags this share of its source's arrivals on the first, and then fades. */
const CAMPAIGNS = [
  { source: 'Other', fields: ['weekly-letter', 'newsletter', 'email'], everyDays: 7, share: 0.6 },
  { source: 'Other', fields: ['new-post', 'feed', 'rss'], everyDays: 11, share: 0.3 },
  { source: 'Other', fields: ['meetup-talk', 'slides', 'qr'], everyDays: 29, share: 0.6 },
  { source: 'Telegram', fields: ['new-post', 'telegram', 'social'], everyDays: 11, share: 0.9 },
  { source: 'X', fields: ['book-launch', 'x', 'social'], everyDays: 13, share: 0.8 },
];

/** The chance that a visit has each. */
const EVENT_CHANCES = {
  'copy-code': 0.11,
  'outbound:code.example': 0.06,
  subscribe: 0.02,
  'download:pdf': 0.016,
  'outbound:docs.example': 0.012,
  purchase: 0.005,
};
const REPEAT_CHANCE = 0.25;
/** Such as in a tab that was left open for longer than an arrival is remembered. */
const FORGOTTEN_CHANCE = 0.03;

/** How much likelier than others the visitors of a kind of source, or of any campaign, are to subscribe or buy. */
const INTEREST: Partial<Record<string, number>> = { ai: 1.8, social: 0.5, campaign: 3 };

const PRICES: Weights<string> = [
  ['amount=19\ncurrency=USD', 5],
  ['amount=29.9\ncurrency=USD', 3],
  ['amount=99\ncurrency=CNY', 2],
  ['amount=18.5\ncurrency=EUR', 1],
];

interface Message {
  time: number;
  body: string;
}

function referrerOf(source: number, random: Random): string {
  if (source === OTHER_SOURCE) return `${REFERRERS[skewed(random, REFERRERS.length)]}.example`;
  const [pattern = ''] = SOURCES[source]?.hosts ?? [];
  return pattern.replace('^', '').replace('*', 'com');
}

function* eventsOf(facts: string, interest: number, random: Random): Generator<string> {
  for (const [name, chance] of Object.entries(EVENT_CHANCES)) {
    const isGoal = name === 'subscribe' || name === 'purchase';
    if (random() >= chance * (isGoal ? interest : 1)) continue;
    const price = name === 'purchase' ? `\n${weighted(random, PRICES)}` : '';
    const arrival = random() < FORGOTTEN_CHANCE ? '' : `\n${facts}`;
    yield `event\n${name}\n1${price}${arrival}`;
    while (!isGoal && random() < REPEAT_CHANCE) yield `event\n${name}\n0${arrival}`;
  }
}

/** The lines that tell of an arrival, and the request bodies that go with it and with the rest of its visit. */
function visitOf({ source, pageHash }: Report, day: number, random: Random): { facts: string; bodies: string[] } {
  const { name, group = '' } = SOURCES[source] ?? {};
  const campaign = CAMPAIGNS.find(
    (each) => each.source === name && random() < each.share / 2 ** (day % each.everyDays),
  );
  // A link in an e-mail or on a slide has no referrer.
  const referrer = campaign && source === OTHER_SOURCE ? '' : referrerOf(source, random);
  const facts = `source=${source}\nreferrer=${referrer}\ncampaign=${campaign?.fields[0] ?? ''}\nlanding=${pageHash}`;
  const bodies = [...eventsOf(facts, INTEREST[campaign ? 'campaign' : group] ?? 1, random)];
  if (source !== DIRECT) bodies.push(`arrival\n${facts}`);
  if (campaign) bodies.push(['campaign', ...campaign.fields].join('\n'));
  if (source === OTHER_SOURCE && referrer) bodies.push(`referrer\n${referrer}`);
  return { facts, bodies };
}

function* messagesOf(site: Site, views: TimedReport[], random: Random): Generator<Message> {
  const goals = new Map(site.goalPages.map(({ path, name }) => [hashPage(typedPage(path, site)), name]));
  // A report does not say whose it is, so a view within the site is put down to the latest arrival of anyone.
  let facts = '';
  for (const { time, report } of views) {
    const visit = report.source === WITHIN_SITE ? undefined : visitOf(report, localDay(site, time), random);
    facts = visit?.facts ?? facts;
    const bodies = visit?.bodies ?? [];
    const isBroken = BROKEN_HASHES.has(report.pageHash);
    const event = isBroken ? '404' : goals.get(report.pageHash);
    if (event) bodies.push(`event\n${event}\n${report.status === SEEN_PAGE ? 0 : 1}\n${facts}`.trimEnd());
    if (isBroken) bodies.push(`broken\npage=${report.pageHash}`);
    for (const body of bodies) yield { time, body };
  }
}

async function count<Item extends { site: Site }>(
  sql: SqlTransaction,
  kind: MessageKind<Item, undefined>,
  site: Site,
  messages: Message[],
): Promise<void> {
  const request = { params: {}, query: '', header: () => undefined, address: '', viaTrustedProxy: false };
  const read = messages.map(({ time, body }) => kind.read(site, { ...request, body: Buffer.from(body) }, time));
  await kind.write(
    sql,
    read.filter((item): item is Item => !isRefusal(item)),
  );
}

/** For views that are counted already. Reads and writes as the server does, so only what the site has on is counted. */
export async function simulateArrivals(db: Database, site: Site, views: TimedReport[], random: Random): Promise<void> {
  const byKind = new Map<string, Message[]>();
  const ofKind = (kind: string): Message[] => entryOf(byKind, kind, () => []);
  for (const message of messagesOf(site, views, random)) {
    ofKind(/^(arrival|broken)/.exec(message.body)?.[0] ?? 'label').push(message);
  }
  await writeSiteStep(db, site.key, (sql) => count(sql, arrivalIntake, site, ofKind('arrival')));
  await writeSiteStep(db, site.key, (sql) => count(sql, brokenPageIntake, site, ofKind('broken')));
  await writeSiteStep(db, site.key, (sql) => count(sql, labelIntake, site, ofKind('label')));
}
