/** A million rows imported through the running server, while it goes on counting. */
import { setTimeout as sleep } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';
import { formatDay } from '@/lib/common/calendar';
import { chunksOf } from '@/lib/common/lists';
import { seededRandom, skewed } from '@/lib/demo/random';
import { MS_PER_DAY } from '@/lib/protocol/day';
import { ADMIN_TOKEN } from '@/tests/support/api-client';
import { sendReport } from '@/tests/support/reports';
import { startServer } from '@/tests/support/server';
import type { BenchLine, BenchOptions, Finding } from './line';
import { importFindings, watch } from './watch-import';

const DAYS = 500;
const FIRST_DAY = Math.floor(Date.now() / MS_PER_DAY) - DAYS - 2;

/** Simulated hits, in no order: three to a session, over 5,000 pages. */
function* hitLog(rows: number): Generator<string> {
  yield '2Path,Title,Event,UserAgent,Browser,System,Session,Bot,Referrer,Referrer scheme,Screen size,Location,FirstVisit,Date';
  const random = seededRandom(1);
  for (let row = 0; row < rows; row++) {
    const [session, page] = [Math.floor((random() * rows) / 3), skewed(random, 5_000)];
    const time = new Date((FIRST_DAY + (session % DAYS)) * MS_PER_DAY + Math.floor(random() * 3_600_000)).toISOString();
    const id = `${session.toString(16).padStart(16, '0')}-9f3c1a7be2d04c55`;
    yield `/posts/${page},Post ${page},0,,Chrome 131,Windows 10,${id},0,www.google.com,h,"1920,1080,1",DE,1,${time}`;
  }
}

/** Every row is another day and page, so every row is stored. */
function* pagesByDay(rows: number): Generator<string> {
  yield 'date,path,views,visitors';
  for (let row = 0; row < rows; row++)
    yield `${formatDay(FIRST_DAY + (row % DAYS))},/posts/${Math.floor(row / DAYS)},1,1`;
}

function gzipped(lines: Iterable<string>): Blob {
  return new Blob(Array.from(chunksOf(lines, 50_000), (batch) => gzipSync(`${batch.join('\n')}\n`, { level: 1 })));
}

async function measure(what: string, lines: typeof hitLog, { quick }: BenchOptions): Promise<Finding[]> {
  const rows = quick ? 20_000 : 1_000_000;
  const body = gzipped(lines(rows));
  const server = await startServer({ env: { FOOTFALL_RATE_LIMIT: '0' } });
  try {
    const site = await server.api.post('/sites', { domain: 'example.com', publicCounts: true });
    const before = await watch(server, () => sendReport(server, site), sleep(quick ? 500 : 3_000));
    const started = performance.now();
    const headers = { authorization: `Bearer ${ADMIN_TOKEN}` };
    const reply = server.fetch(`/api/v1/sites/${site.id}/imports`, { method: 'POST', headers, body });
    const during = await watch(server, () => sendReport(server, site), reply);
    const seconds = (performance.now() - started) / 1_000;

    const { sitePv } = await (await server.fetch(`/s/${site.id}/counts`)).json();
    const expected = rows + before.waits.length + during.waits.length;
    if (sitePv !== expected) throw new Error(`${sitePv} views of ${expected}: ${await (await reply).text()}`);
    return importFindings(`Importing ${rows.toLocaleString('en')} rows, ${what}`, 'Reports', seconds, before, during);
  } finally {
    await server.close();
  }
}

export const lines: BenchLine[] = [
  { name: 'import-hits', run: (options) => measure('a GoatCounter log', hitLog, options) },
  { name: 'import-pages', run: (options) => measure('pages by day', pagesByDay, options) },
];
