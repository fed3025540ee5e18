import { MS_PER_MINUTE } from '@/lib/common/clock';
import { addTo, sum } from '@/lib/common/lists';
import type { SqlReader } from '@/lib/db/database';
import { LIVE_PAGES, type Live } from '@/lib/sites/model/audience-shapes';
import { LIVE_MINUTES, RECENT_MINUTES } from '@/lib/sites/model/counters';
import type { Site } from '@/lib/sites/model/site';
import { readMinutesAfter } from '@/lib/sites/store/counters';
import { readPagesAfter, readSourcesAfter } from '@/lib/sites/store/minutes';
import { rankViews } from './breakdown';
import { describePages } from './describe-pages';

/** Each span ends with the minute under way. The one before `views` is cut at the same point of its last minute. */
export async function liveViews(db: SqlReader, site: Site, now: number): Promise<Live> {
  const current = Math.floor(now / MS_PER_MINUTE);
  const before = current - RECENT_MINUTES;
  const [rows, pages, sources] = await Promise.all([
    readMinutesAfter(db, site.key, before),
    readPagesAfter(db, site.key, before, LIVE_PAGES),
    readSourcesAfter(db, site.key, before),
  ]);
  const hashes = pages.map(({ hash }) => hash);
  const describe = await describePages(db, site, hashes);
  const viewsByMinute = new Map<number, number>();
  // Another instance's clock may be ahead.
  for (const { minute, views } of rows) addTo(viewsByMinute, Math.min(minute, current), views);
  const minutes = Array.from({ length: RECENT_MINUTES }, (_, index) => before + 1 + index);
  const previousEnd = now / MS_PER_MINUTE - LIVE_MINUTES;
  const previous = rows.filter(({ minute }) => minute > current - 2 * LIVE_MINUTES);
  return {
    minutes: LIVE_MINUTES,
    views: sum(rows, ({ minute, views }) => (minute > current - LIVE_MINUTES ? views : 0)),
    previousViews: Math.round(
      sum(previous, ({ minute, views }) => views * Math.min(1, Math.max(0, previousEnd - minute))),
    ),
    recentMinutes: RECENT_MINUTES,
    recentViews: sum(rows, ({ views }) => views),
    byMinute: minutes.map((minute) => ({
      startsAt: new Date(minute * MS_PER_MINUTE).toISOString(),
      views: viewsByMinute.get(minute) ?? 0,
    })),
    pages: pages.map(({ hash, views }) => ({ ...describe(hash), views })),
    sources: rankViews('source', sources),
  };
}
