import { daysOf } from '@/lib/common/calendar';
import { MS_PER_MINUTE } from '@/lib/common/clock';
import type { Database } from '@/lib/db/database';
import type { PlainRequest } from '@/lib/http/plain';
import { dayNumber, MS_PER_DAY } from '@/lib/protocol/day';
import { hashPage } from '@/lib/protocol/page';
import { encodeReport } from '@/lib/protocol/report';
import { countInBulk } from '@/lib/sites/intake/bulk';
import type { SiteIntake } from '@/lib/sites/intake/intake';
import type { TimedReport } from '@/lib/sites/intake/view';
import { AUTO_EVENTS, LABELS, type Site } from '@/lib/sites/model/site';
import { mergePages } from '@/lib/sites/names/merges';
import { namePages } from '@/lib/sites/names/page-names';
import { rollUpSite } from '@/lib/sites/rollup/roll-up';
import { createSite } from '@/lib/sites/store/records';
import { typeTitle } from '@/lib/sites/store/titles';
import { simulateArrivals } from './arrival-traffic';
import { simulateRenewals } from './backend-traffic';
import { FIXED_PAGES, MERGED_PAGES, POSTS, titleOf, UNLISTED_PAGE } from './blog-content';
import { BLOG_DAYS, BlogReaders } from './blog-readers';
import { simulateCountries } from './label-traffic';
import { seededRandom } from './random';
import { simulateReading } from './reading-traffic';
import { simulateNotes } from './site-notes';
import { simulateVitals } from './vitals-traffic';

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

/** The titles are typed, as there is no blog to fetch them from. */
async function describePages(db: Database, site: Site): Promise<void> {
  const pages = [...POSTS, ...FIXED_PAGES.map(([page]) => page).filter((page) => page !== UNLISTED_PAGE)];
  await namePages(db, site.key, pages);
  for (const page of pages) {
    const title = titleOf(page);
    if (title) await typeTitle(db, site.key, hashPage(page), title);
  }
  await mergePages(db, site, MERGED_PAGES.from, MERGED_PAGES.into);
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
      measureReading: true,
      measureVitals: true,
      learnPaths: true,
      publicTopPages: true,
      arrivalDays: 7,
      goalPages: [{ name: 'read-install-guide', path: MERGED_PAGES.into }],
      simulated: true,
    },
    now,
  );
  let latestDay = dayNumber(now, timeZone);
  const readers = new BlogReaders(latestDay - days + 1, timeZone);
  const random = seededRandom(4);
  let upcoming: TimedReport[] = [];

  for (let from = latestDay - days + 1; from <= latestDay; from += DAYS_PER_COMMIT) {
    const batch = daysOf({ from, to: Math.min(latestDay, from + DAYS_PER_COMMIT - 1) });
    const views = batch.flatMap((day) => readers.viewsOn(day));
    const past = views.filter(({ time }) => time <= now);
    upcoming = views.slice(past.length);
    await countInBulk(db, site, past, now);
    await simulateReading(db, site, past, random, now);
    await simulateArrivals(db, site, past, random);
    await sendCrawlers(simulation, site, past);
  }
  await simulateRenewals(db, site, { from: now - (days - 1) * MS_PER_DAY, to: now }, seededRandom(6));
  await simulateCountries(db, site, seededRandom(1));
  await simulateVitals(db, site, seededRandom(5));
  await simulateNotes(db, site, now);
  simulation.setTime(now);
  await describePages(db, site);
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
