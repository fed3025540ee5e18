/** Simulated reports for the intake's lines. The same on every run. */
import { around, seededRandom, skewed } from '@/lib/demo/random';
import { hashPage } from '@/lib/protocol/page';
import { encodeReport, type Report, type Status } from '@/lib/protocol/report';
import { encodeTiming } from '@/lib/protocol/timing';
import { rawPost } from '@/tests/support/load';
import { browserHeaders } from '@/tests/support/reports';

export const PAGES = 1_000;
const DISTINCT_REQUESTS = 50_000;

/** Timings are spread over their codes, as each code is a row to write. */
export function* simulatedReports(): Generator<Report, never> {
  const random = seededRandom(20_250_310);
  const hashes = Array.from({ length: PAGES }, (_, page) => hashPage(`/posts/${page}`));
  for (;;) {
    const status = (1 + Math.floor(random() * 4)) as Status;
    yield {
      status,
      source: skewed(random, 12),
      pageHash: hashes[skewed(random, PAGES)] as number,
      browser: 1 + skewed(random, 8),
      os: 1 + skewed(random, 6),
      detail: status === 2 ? 1 + skewed(random, 60) : status === 3 ? 2 + skewed(random, 10) : 0,
      timeToFirstByte: encodeTiming(around(random, 200, 4)),
      loadTime: encodeTiming(around(random, 1_200, 4)),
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
