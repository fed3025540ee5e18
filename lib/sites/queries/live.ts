import { MS_PER_MINUTE } from '@/lib/common/clock';
import { sum } from '@/lib/common/lists';
import type { SqlReader } from '@/lib/db/database';
import { LIVE_MINUTES } from '@/lib/sites/model/counters';
import type { Live } from '@/lib/sites/model/shapes';
import type { Site } from '@/lib/sites/model/site';
import { readMinutesAfter } from '@/lib/sites/store/counters';

/** The minute under way and the four before it. The span before is cut at the same point of its last minute. */
export async function liveViews(db: SqlReader, site: Site, now: number): Promise<Live> {
  const current = Math.floor(now / MS_PER_MINUTE);
  const rows = await readMinutesAfter(db, site.key, current - 2 * LIVE_MINUTES);
  const previousEnd = now / MS_PER_MINUTE - LIVE_MINUTES;
  return {
    minutes: LIVE_MINUTES,
    views: sum(rows, ({ minute, views }) => (minute > current - LIVE_MINUTES ? views : 0)),
    previousViews: Math.round(sum(rows, ({ minute, views }) => views * Math.min(1, Math.max(0, previousEnd - minute)))),
  };
}
