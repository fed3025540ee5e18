/** Simulated people reading a blog. Each has a browser's storage, and the tracker's own logic says what they report. */
import { dayStart, weekStart } from '@/lib/common/calendar';
import { MS_PER_HOUR, MS_PER_MINUTE } from '@/lib/common/clock';
import { codeOf } from '@/lib/protocol/codes';
import { OTHER_SOURCE, WITHIN_SITE } from '@/lib/protocol/match';
import { hashPage } from '@/lib/protocol/page';
import { encodeTiming, STILL_LOADING } from '@/lib/protocol/timing';
import type { TimedReport } from '@/lib/sites/intake/view';
import { recordVisit } from '@/lib/tracker/visit-state';
import * as blog from './blog-content';
import { BrowserStorage } from './browser-storage';
import { around, seededRandom, skewed, weighted } from './random';

export const BLOG_DAYS = 400;
const DAYS_BETWEEN_POSTS = 7.2;
/** The tracker sends its report by then, loaded or not. */
const REPORT_DEADLINE_MS = 3_000;

interface Reader {
  /** Null where the browser blocks it. */
  storage: BrowserStorage | null;
  browser: number;
  os: number;
  slowness: number;
}

interface PlannedView {
  time: number;
  reader: Reader;
  page: string;
  source: number;
}

function blocked(): never {
  throw new Error('Storage is blocked.');
}

export class BlogReaders {
  private readonly random = seededRandom(2_025);
  private readonly regulars: Reader[] = [];

  constructor(
    private readonly firstDay: number,
    private readonly timeZone: string,
  ) {}

  /** In time order. Ask for the days in order too, as readers remember them. */
  viewsOn(day: number): TimedReport[] {
    const start = dayStart(day, this.timeZone);
    const end = dayStart(day + 1, this.timeZone);
    return this.plan(day, start)
      .filter(({ time }) => time < end)
      .sort((a, b) => a.time - b.time)
      .map((view) => this.view(day, view));
  }

  private plan(day: number, start: number): PlannedView[] {
    const { random } = this;
    const age = day - this.firstDay;
    const progress = Math.min(1, age / BLOG_DAYS);
    const latest = Math.min(blog.POSTS.length - 1, Math.floor(age / DAYS_BETWEEN_POSTS));
    const freshness = 0.5 ** Math.floor(age - latest * DAYS_BETWEEN_POSTS);
    const usual = around(random, 130 + 330 * progress ** 1.3, 1.15) * (day - weekStart(day) >= 5 ? 0.72 : 1);
    const sources = blog.firstSources(progress);
    const hit = blog.HITS.get(latest);
    const views: PlannedView[] = [];

    const visit = (reader: Reader, source: string, landing = this.somePage(latest)): void => {
      let time = start + Math.floor((weighted(random, blog.HOURS) + random()) * MS_PER_HOUR);
      views.push({ time, reader, page: landing, source: codeOf('source', source) ?? OTHER_SOURCE });
      for (let chance = 0.34; random() < chance; chance = Math.min(0.8, chance + 0.12)) {
        time += Math.floor(around(random, 2 * MS_PER_MINUTE, 5));
        views.push({ time, reader, page: this.somePage(latest), source: WITHIN_SITE });
      }
    };
    for (let count = 0; count < usual * 0.68; count++) visit(this.newReader(), weighted(random, sources));
    for (let count = 0; count < usual * 0.3 * (1 + 0.6 * freshness); count++) {
      const regular = this.regulars.at(-1 - Math.floor(this.regulars.length * random() ** 5));
      if (regular) visit(regular, weighted(random, blog.LATER_SOURCES));
    }
    for (let count = 1; hit && count < usual * 2.2 * freshness; count++)
      visit(this.newReader(), hit, blog.POSTS[latest]);
    return views;
  }

  private newReader(): Reader {
    const { random } = this;
    const [browser, system] = weighted(random, blog.DEVICES);
    const reader = {
      storage: random() < 0.012 ? null : new BrowserStorage(),
      browser: codeOf('browser', browser) ?? 0,
      os: codeOf('os', system) ?? 0,
      slowness: around(random, 1, 2.5),
    };
    if (random() < 0.16) this.regulars.push(reader);
    return reader;
  }

  /** Recent posts get readers for a while, and a few old ones keep theirs. */
  private somePage(latest: number): string {
    const kind = this.random();
    if (kind < 0.24) return weighted(this.random, blog.FIXED_PAGES);
    const rank = skewed(this.random, latest + 1);
    return blog.POSTS[kind < 0.62 ? latest - rank : (6 + rank * 16) % (latest + 1)] ?? '/';
  }

  private view(day: number, { time, reader, page, source }: PlannedView): TimedReport {
    const { random } = this;
    const pageHash = hashPage(page);
    const { status, detail } = recordVisit(() => reader.storage ?? blocked(), 'demo', day, pageHash);
    // The blog moved to a faster host part of the way through the year.
    const firstByteMs = around(random, day - this.firstDay < 250 ? 290 : 150, 2.5) * reader.slowness;
    const loadMs = firstByteMs + around(random, source === WITHIN_SITE ? 380 : 850, 3) * reader.slowness;

    const { browser, os } = reader;
    const loadTime = loadMs > REPORT_DEADLINE_MS ? STILL_LOADING : encodeTiming(loadMs);
    const timeToFirstByte = encodeTiming(firstByteMs);
    return { time, report: { status, detail, pageHash, source, browser, os, timeToFirstByte, loadTime } };
  }
}
