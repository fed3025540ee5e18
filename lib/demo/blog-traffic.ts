import { daysOf } from '@/lib/common/calendar';
import { MS_PER_MINUTE } from '@/lib/common/clock';
import type { Database } from '@/lib/db/database';
import type { PlainRequest } from '@/lib/http/plain';
import { dayNumber } from '@/lib/protocol/day';
import { encodeReport } from '@/lib/protocol/report';
import { countInBulk } from '@/lib/sites/intake/bulk';
import type { SiteIntake } from '@/lib/sites/intake/intake';
import type { TimedReport } from '@/lib/sites/intake/view';
import { AUTO_EVENTS, LABELS, type Site } from '@/lib/sites/model/site';
import { namePages } from '@/lib/sites/names/page-names';
import { rollUpSite } from '@/lib/sites/rollup/roll-up';
import { createSite } from '@/lib/sites/store/records';
import { FIXED_PAGES, POSTS, UNLISTED_PAGE } from './blog-content';
import { BLOG_DAYS, BlogReaders } from './blog-readers';
import { simulateLabels } from './label-traffic';
import { seededRandom } from './random';

const DAYS_PER_COMMIT = 40;
const VIEWS_PER_CRAWLER = 30;
const CRAWLER = 'Mozilla/5.0 (compatible; Googlebot/2.1)';
const BROWSER = 'Mozilla/5.0 (X11; Linux x86_64; rv:140.0) Gecko/20100101 Firefox/140.0';

export interface BlogSimulation {
  db: Database;
  intake: SiteIntake;
  /** Moves the clock that `intake` was built with. */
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

/** Crawlers follow some of the readers, and the intake turns them away. */
async function sendCrawlers({ intake, setTime }: BlogSimulation, site: Site, views: TimedReport[]): Promise<void> {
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
    await intake.takeView({ ...request, body: encodeReport(report) });
  }
  await intake.flush();
}

async function sendView(baseUrl: string, site: Site, { report }: TimedReport): Promise<void> {
  const headers = { origin: `https://${site.domain}`, 'user-agent': BROWSER };
  const response = await fetch(`${baseUrl}/s/${site.id}/hit`, { method: 'POST', headers, body: encodeReport(report) });
  await response.body?.cancel();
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
      autoEvents: [...AUTO_EVENTS],
      simulated: true,
    },
    now,
  );
  let latestDay = dayNumber(now, timeZone);
  const readers = new BlogReaders(latestDay - days + 1, timeZone);
  let upcoming: TimedReport[] = [];

  for (let from = latestDay - days + 1; from <= latestDay; from += DAYS_PER_COMMIT) {
    const batch = daysOf({ from, to: Math.min(latestDay, from + DAYS_PER_COMMIT - 1) });
    const views = batch.flatMap((day) => readers.viewsOn(day));
    const past = views.filter(({ time }) => time <= now);
    upcoming = views.slice(past.length);
    await countInBulk(db, site, past, now);
    await sendCrawlers(simulation, site, past);
  }
  await simulateLabels(db, site, seededRandom(1));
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
