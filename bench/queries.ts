/** The dashboard's three main questions about twelve months, and the disk that a year takes. */
import assert from 'node:assert/strict';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { median } from '@/lib/common/norm';
import type { Database } from '@/lib/db/database';
import { selectTotal } from '@/lib/db/select';
import { dayNumber } from '@/lib/protocol/day';
import { openDatabase } from '@/lib/server/open-database';
import { readSettings } from '@/lib/server/settings';
import { countInBulk } from '@/lib/sites/intake/bulk';
import type { Site } from '@/lib/sites/model/site';
import { namePages } from '@/lib/sites/names/page-names';
import { listPages, siteStats, siteTrend } from '@/lib/sites/queries';
import { rollUpSite } from '@/lib/sites/rollup/roll-up';
import { createSite } from '@/lib/sites/store/records';
import { createPostgresqlDatabase, startPostgresql } from '@/scripts/services';
import type { BenchLine, BenchOptions, Finding } from './line';
import { askRows, storeRows, type Answers } from './row-per-view';
import { PAGES } from './traffic';
import { byMonth, viewsOf } from './year-of-views';

/** In mid-month, so that the range begins and ends with days that no roll-up covers. */
const NOW = Date.parse('2025-06-15T23:59:59Z');
const TODAY = dayNumber(NOW, 'UTC');
const RANGE = { from: TODAY - 364, to: TODAY };
/** With no history before it, a range's visitors would simply be its first uses. */
const HISTORY = { from: RANGE.from - 7, to: TODAY };
const TOP_PAGES = 50;
const ROUNDS = 21;
const BASELINE_ROUNDS = 3;

interface Year {
  db: Database;
  site: Site;
  viewsPerDay: number;
}

async function countYear(db: Database, views: number): Promise<Year> {
  console.error(`  counting ${views.toLocaleString('en')} simulated views`);
  const viewsPerDay = Math.ceil(views / 365);
  const site = await createSite(db, { domain: 'example.com', timeZone: 'UTC' }, NOW);
  // A month at a time, as a running server rolls each up and then reuses the space that frees.
  for (const [monthEnd, month] of byMonth(viewsOf(HISTORY, viewsPerDay))) {
    await countInBulk(db, site, month, NOW);
    await rollUpSite(db, site, Math.min(NOW, monthEnd));
    if (db.dialect === 'postgresql') await db.query('VACUUM ANALYZE');
  }
  await namePages(
    db,
    site.key,
    Array.from({ length: PAGES }, (_, page) => `/posts/${page}`),
  );
  return { db, site, viewsPerDay };
}

async function askCounters({ db, site }: Year): Promise<Answers & { undecided: number }> {
  const scope = { db, site, range: RANGE, now: NOW };
  const stats = await siteStats(scope);
  const trend = await siteTrend(scope, 'month');
  const pages = await listPages(scope, { limit: TOP_PAGES });
  return {
    views: stats.views,
    visitors: stats.visitors,
    undecided: stats.visitorsUndecided,
    dailyVisitors: stats.days.map((day) => day.visitors),
    monthlyVisitors: trend.points.map((point) => point.visitors),
    topPages: pages.rows.map(({ views, visitorDays }) => ({ views, visitorDays })),
  };
}

function bytesOnDisk(db: Database): Promise<number> {
  return selectTotal(
    db,
    db.dialect === 'sqlite'
      ? 'SELECT page_count * page_size AS bytes FROM pragma_page_count, pragma_page_size'
      : 'SELECT SUM(pg_total_relation_size(relid)) AS bytes FROM pg_stat_user_tables',
  );
}

/** The median time of each. They take turns, so that a busy spell of the machine slows all alike. */
async function medianMs(rounds: number, works: (() => Promise<unknown>)[]): Promise<number[]> {
  const times = works.map((): number[] => []);
  for (let round = 0; round < rounds; round++) {
    for (const [index, work] of works.entries()) {
      const start = performance.now();
      await work();
      times[index]?.push(performance.now() - start);
    }
  }
  return times.map(median);
}

async function measure(name: string, open: () => Promise<Database>, { quick }: BenchOptions): Promise<Finding[]> {
  const views = quick ? 20_000 : 1_000_000;
  const small = await countYear(await open(), views);
  const bytesPerView = (await bytesOnDisk(small.db)) / (small.viewsPerDay * (HISTORY.to - HISTORY.from + 1));
  const large = await countYear(await open(), 10 * views);
  console.error('  storing a row for each view');
  await storeRows(small.db, small.site.key, viewsOf(HISTORY, small.viewsPerDay));
  if (small.db.dialect === 'postgresql') await small.db.query('VACUUM ANALYZE');
  const askBaseline = (): Promise<Answers> => askRows(small.db, small.site.key, RANGE, TOP_PAGES);

  const { visitors, undecided, ...exact } = await askCounters(small);
  const { visitors: trueVisitors, ...truth } = await askBaseline();
  assert.deepEqual(exact, truth, 'The counters and the rows disagree');
  assert(visitors <= trueVisitors && trueVisitors <= visitors + undecided, 'The visitors are outside their interval');
  assert.equal((await askCounters(large)).views, large.viewsPerDay * 365, 'Views were lost');

  const [smallMs = NaN, largeMs = NaN] = await medianMs(ROUNDS, [() => askCounters(small), () => askCounters(large)]);
  const [rowsMs = NaN] = await medianMs(BASELINE_ROUNDS, [askBaseline]);
  const size = (count: number): string => count.toLocaleString('en', { notation: 'compact' });
  return [
    {
      work: `Stats, trend and top pages, 12 months, ${size(views)} views, ${name}`,
      measured: `${smallMs.toFixed(1)} ms`,
      baseline: `${rowsMs.toFixed(0)} ms on a row per view`,
      result: `${(rowsMs / smallMs).toFixed(0)} times faster`,
      target: '10 times',
      holds: rowsMs >= 10 * smallMs,
    },
    {
      work: `The same with ${size(10 * views)} views, ${name}`,
      measured: `${largeMs.toFixed(1)} ms`,
      baseline: `${smallMs.toFixed(1)} ms with ${size(views)}`,
      result: `${(largeMs / smallMs).toFixed(2)} times`,
      target: 'at most 2 times',
      holds: largeMs <= 2 * smallMs,
    },
    {
      work: `Disk for ${size(views)} views, ${name}`,
      measured: `${((bytesPerView * views) / 1e6).toFixed(1)} MB`,
      baseline: '',
      result: `${bytesPerView.toFixed(0)} bytes a view`,
      target: 'at most 100',
      holds: bytesPerView <= 100,
    },
  ];
}

async function run(options: BenchOptions, postgresqlUrl?: string): Promise<Finding[]> {
  const folder = mkdtempSync(join(tmpdir(), 'footfall-bench-'));
  const opened: Database[] = [];
  async function open(): Promise<Database> {
    const DATABASE_URL = postgresqlUrl && (await createPostgresqlDatabase(postgresqlUrl));
    const db = await openDatabase(
      readSettings({ DATABASE_URL, FOOTFALL_DATA_DIR: join(folder, String(opened.length)) }),
    );
    opened.push(db);
    return db;
  }
  try {
    return await measure(postgresqlUrl ? 'PostgreSQL' : 'SQLite', open, options);
  } finally {
    for (const db of opened) await db.close();
    rmSync(folder, { recursive: true, force: true });
  }
}

export const lines: BenchLine[] = [
  { name: 'queries', run: (options) => run(options) },
  {
    name: 'queries-postgresql',
    async run(options) {
      const server = await startPostgresql();
      return run(options, server.url).finally(() => server.dispose());
    },
  },
];
