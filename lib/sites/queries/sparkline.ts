import type { SqlReader } from '@/lib/db/database';
import { dayNumber } from '@/lib/protocol/day';
import type { Site } from '@/lib/sites/model/site';
import { hasData } from '@/lib/sites/store/records';
import { siteHeadline } from './headline';
import type { Sparkline } from '@/lib/sites/model/shapes';
import { siteStats } from './stats';

const SPARKLINE_DAYS = 30;

export async function siteSparkline(db: SqlReader, site: Site, now: number): Promise<Sparkline> {
  const today = dayNumber(now, site.timeZone);
  const scope = { db, site, now, range: { from: today - SPARKLINE_DAYS + 1, to: today } };
  const [{ days }, headline, isUsed] = await Promise.all([siteStats(scope), siteHeadline(scope), hasData(db, site)]);
  return { siteId: site.id, hasData: isUsed, days, headline };
}
