/** Simulated reports for the intake's lines. The same on every run. */
import { entryOf } from '@/lib/common/lists';
import { around, seededRandom, skewed } from '@/lib/demo/random';
import { hashPage } from '@/lib/protocol/page';
import { encodeReading } from '@/lib/protocol/reading';
import { encodeReport, type Report, type Status } from '@/lib/protocol/report';
import { encodeTiming } from '@/lib/protocol/timing';
import { encodeVitals } from '@/lib/protocol/vitals';
import { rawPost } from '@/tests/support/load';
import { browserHeaders } from '@/tests/support/reports';

export const PAGES = 1_000;
const DISTINCT_VIEWS = 100_000;

export interface BenchSite {
  id: string;
  domain: string;
}

/** Timings are spread over their codes, as each code is a row to write. */
export function* simulatedReports(pages = PAGES): Generator<Report, never> {
  const random = seededRandom(20_250_310);
  const hashes = Array.from({ length: pages }, (_, page) => hashPage(`/posts/${page}`));
  for (;;) {
    const status = (1 + Math.floor(random() * 4)) as Status;
    yield {
      status,
      source: skewed(random, 12),
      pageHash: hashes[skewed(random, pages)] as number,
      browser: 1 + skewed(random, 8),
      os: 1 + skewed(random, 6),
      detail: status === 2 ? 1 + skewed(random, 60) : status === 3 ? 2 + skewed(random, 10) : 0,
      timeToFirstByte: encodeTiming(around(random, 200, 4)),
      loadTime: encodeTiming(around(random, 1_200, 4)),
    };
  }
}

export function isReport(request: Buffer): boolean {
  return request.includes('/hit ');
}

type Message = [route: string, body: Uint8Array | string];

/**
 * Gives the next whole request. The views are dealt out evenly among the sites, and then repeat. With `isDealtAnew` each
 * repeat goes to another site, so that in time every site sees every page. Heads and bodies are made beforehand, so that a
 * request costs the run next to nothing.
 */
function inTurn(
  sites: readonly BenchSite[],
  messagesOf: (report: Report, random: () => number) => Message[],
  isDealtAnew = false,
): () => Buffer {
  const reports = simulatedReports();
  const random = seededRandom(sites.length);
  const heads = new Map<string, Buffer[]>();
  const requests = Array.from({ length: DISTINCT_VIEWS }, () => messagesOf(reports.next().value, random))
    .flat()
    .map(([route, sent]) => {
      const body = Buffer.from(sent);
      const headOf = (site: BenchSite): Buffer =>
        rawPost(`/s/${site.id}/${route}`, browserHeaders(site), body).subarray(0, -body.length);
      const headBySite = entryOf(heads, `${route} ${body.length}`, () => sites.map(headOf));
      return { startsView: route === 'hit', headBySite, body };
    });
  let position = 0;
  let site = 0;
  let deal = seededRandom(0);
  return () => {
    if (position % requests.length === 0) deal = seededRandom(isDealtAnew ? position : 0);
    const { startsView, headBySite, body } = requests[position++ % requests.length] as (typeof requests)[number];
    if (startsView) site = Math.floor(deal() * sites.length);
    return Buffer.concat([headBySite[site] as Buffer, body]);
  };
}

export function reportRequests(sites: readonly BenchSite[], isDealtAnew = false): () => Buffer {
  return inTurn(sites, (report) => [['hit', encodeReport(report)]], isDealtAnew);
}

/** A report and a reading message for each view. Every second adds vitals, a referrer and its arrival, and some an event. */
export function everyKindOfRequest(sites: readonly BenchSite[]): () => Buffer {
  return inTurn(sites, (report, random) => {
    const { pageHash } = report;
    const reading = { pageHash, isFirst: true, isNowRead: random() < 0.3, seconds: 20, depth: 80 };
    const messages: Message[] = [
      ['hit', encodeReport(report)],
      ['reading', encodeReading(reading)],
    ];
    if (random() < 0.5) return messages;
    const host = `forum${skewed(random, 100)}.example.org`;
    const arrival = `source=1\nreferrer=${host}\nlanding=${pageHash}`;
    const vitals = { lcp: 100 + skewed(random, 40), inp: 100 + skewed(random, 40), cls: 100 + skewed(random, 40) };
    messages.push(['vitals', encodeVitals(pageHash, vitals)], ['label', `referrer\n${host}`]);
    messages.push(['label', `arrival\n${arrival}`]);
    return random() < 0.1 ? [...messages, ['label', 'event\nsignup\n1']] : messages;
  });
}
