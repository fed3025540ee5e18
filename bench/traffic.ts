/** Simulated reports for the collector's lines. The same on every run. */
import { hashPage } from '@/lib/protocol/page';
import { encodeReport, type Report, type Status } from '@/lib/protocol/report';
import { encodeTiming } from '@/lib/protocol/timing';
import { rawPost } from '@/tests/support/load';
import { browserHeaders } from '@/tests/support/reports';

export const PAGES = 1_000;
const DISTINCT_REQUESTS = 50_000;

type Random = () => number;

/** Park and Miller's generator. */
function seededRandom(): Random {
  let state = 20_250_310;
  return () => (state = (state * 48_271) % 2_147_483_647) / 2_147_483_647;
}

/** 0 to `size - 1`, where the chance of rank k is about 1/k, as Zipf's law has it for the pages of a site. */
function skewed(random: Random, size: number): number {
  return Math.floor((size + 1) ** random()) - 1;
}

/** Timings are spread over their codes, as each code is a row to write. */
export function* simulatedReports(): Generator<Report, never> {
  const random = seededRandom();
  const hashes = Array.from({ length: PAGES }, (_, page) => hashPage(`/posts/${page}`));
  const around = (milliseconds: number): number => encodeTiming(milliseconds * 4 ** (random() + random() - 1));
  for (;;) {
    const status = (1 + Math.floor(random() * 4)) as Status;
    yield {
      status,
      source: skewed(random, 12),
      pageHash: hashes[skewed(random, PAGES)] as number,
      browser: 1 + skewed(random, 8),
      os: 1 + skewed(random, 6),
      detail: status === 2 ? 1 + skewed(random, 60) : status === 3 ? 2 + skewed(random, 10) : 0,
      timeToFirstByte: around(200),
      loadTime: around(1_200),
    };
  }
}

/** Gives the next whole request. They are made beforehand, so that making them costs the run nothing. */
export function reportRequests(site: { id: string; domain: string }): () => Buffer {
  const reports = simulatedReports();
  const requests = Array.from({ length: DISTINCT_REQUESTS }, () =>
    rawPost(`/s/${site.id}/hit`, browserHeaders(site), encodeReport(reports.next().value)),
  );
  let position = 0;
  return () => requests[position++ % requests.length] as Buffer;
}
