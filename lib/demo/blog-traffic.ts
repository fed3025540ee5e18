import { daysOf } from '@/lib/common/calendar';
import { MS_PER_MINUTE } from '@/lib/common/clock';
import type { Database } from '@/lib/db/database';
import type { PlainRequest } from '@/lib/http/plain';
import { dayNumber } from '@/lib/protocol/day';
import { encodeReport } from '@/lib/protocol/report';
import { countInBulk } from '@/lib/web/collect/bulk';
import type { Collector } from '@/lib/web/collect/collector';
import { isRefusal } from '@/lib/web/collect/refusal';
import { readLabelReport } from '@/lib/web/labels/label-report';
import { writeLabels } from '@/lib/web/labels/write-labels';
import { namePages } from '@/lib/web/names/page-names';
import { rollUpSite } from '@/lib/web/rollup/roll-up';
import { LABELS, type Site } from '@/lib/web/sites/site';
import { createSite } from '@/lib/web/sites/site-records';
import { FIXED_PAGES, POSTS, UNLISTED_PAGE } from './blog-content';
import { BLOG_DAYS, BlogReaders, type BlogView } from './blog-readers';

const DAYS_PER_COMMIT = 40;
const VIEWS_PER_CRAWLER = 30;
const CRAWLER = 'Mozilla/5.0 (compatible; Googlebot/2.1)';
const BROWSER = 'Mozilla/5.0 (X11; Linux x86_64; rv:140.0) Gecko/20100101 Firefox/140.0';

export interface BlogSimulation {
  db: Database;
  collector: Collector;
  /** Moves the clock that `collector` was built with. */
  setTime(time: number): void;
  now: number;
  timeZone: string;
  days?: number;
}

export interface SimulatedBlog {
  site: Site;
  /** Sends the views that have come due since the last call, as browsers would, to a running server. */
  sendDueViews(baseUrl: string, now: number): Promise<void>;
}

async function countViews(
  db: Database,
  site: Site,
  days: { day: number; views: BlogView[] }[],
  now: number,
): Promise<void> {
  await countInBulk(
    db,
    site,
    days.flatMap(({ views }) => views),
    now,
  );
  const labels = days.flatMap(({ day, views }) =>
    views
      .flatMap((view) => view.labels)
      .map((body) => {
        const report = readLabelReport(Buffer.from(body), site);
        if (isRefusal(report)) throw new Error(report.message);
        return { ...report, site, day };
      }),
  );
  await db.transaction((sql) => writeLabels(sql, labels));
}

/** Crawlers follow some of the readers, and the collector turns them away. */
async function sendCrawlers({ collector, setTime }: BlogSimulation, site: Site, views: BlogView[]): Promise<void> {
  const headers: Record<string, string> = { origin: `https://${site.domain}`, 'user-agent': CRAWLER };
  const request: Omit<PlainRequest, 'body'> = {
    params: { siteId: site.id },
    query: '',
    header: (name) => headers[name],
    address: '',
    viaTrustedProxy: false,
  };
  for (const { time, report } of views.filter((_, index) => index % VIEWS_PER_CRAWLER === 0)) {
    setTime(time);
    await collector.collect({ ...request, body: encodeReport(report) });
  }
  await collector.flush();
}

async function sendView(baseUrl: string, site: Site, { report, labels }: BlogView): Promise<void> {
  const headers = { origin: `https://${site.domain}`, 'user-agent': BROWSER };
  const post = async (route: string, body: BodyInit): Promise<unknown> =>
    (await fetch(`${baseUrl}/s/${site.id}/${route}`, { method: 'POST', headers, body })).text();
  await post('hit', encodeReport(report));
  for (const label of labels) await post('label', label);
}

/** Creates the blog and counts its past, up to `now`. */
export async function simulateBlog(simulation: BlogSimulation): Promise<SimulatedBlog> {
  const { db, now, timeZone, days = BLOG_DAYS } = simulation;
  const site = await createSite(
    db,
    {
      domain: 'blog.example.com',
      timeZone,
      publicCounts: true,
      labels: [...LABELS],
      autoEvents: ['outbound', 'download'],
      simulated: true,
    },
    now,
  );
  let latestDay = dayNumber(now, timeZone);
  const readers = new BlogReaders(latestDay - days + 1, timeZone);
  let upcoming: BlogView[] = [];

  for (let from = latestDay - days + 1; from <= latestDay; from += DAYS_PER_COMMIT) {
    const past = daysOf({ from, to: Math.min(latestDay, from + DAYS_PER_COMMIT - 1) }).map((day) => {
      const views = readers.viewsOn(day);
      upcoming = views.filter(({ time }) => time > now);
      return { day, views: views.filter(({ time }) => time <= now) };
    });
    await countViews(db, site, past, now);
    await sendCrawlers(
      simulation,
      site,
      past.flatMap(({ views }) => views),
    );
  }
  simulation.setTime(now);
  await namePages(db, site.key, [
    ...POSTS,
    ...FIXED_PAGES.map(([page]) => page).filter((page) => page !== UNLISTED_PAGE),
  ]);
  await rollUpSite(db, site, now);

  return {
    site,
    async sendDueViews(baseUrl, now) {
      const today = dayNumber(now, timeZone);
      if (today > latestDay) upcoming = readers.viewsOn((latestDay = today));
      // What came due while the machine slept is dropped, rather than shown as a rush.
      const due = upcoming.filter(({ time }) => time <= now && time > now - 2 * MS_PER_MINUTE);
      upcoming = upcoming.filter(({ time }) => time > now);
      for (const view of due) await sendView(baseUrl, site, view);
    },
  };
}
