import { formatDay } from '@/lib/common/calendar';
import type { SqlReader } from '@/lib/db/database';
import { dayNumber } from '@/lib/protocol/day';
import type { Site } from '@/lib/sites/model/site';
import type { SiteStatus } from '@/lib/sites/model/shapes';

type Refusal = SiteStatus['refusals'][number];

async function recentRefusals(db: SqlReader, site: Site, today: number): Promise<Refusal[]> {
  const rows = await db.query<Omit<Refusal, 'lastAt'> & { lastAt: number }>(
    `SELECT "reason", "count", "host", "lastAt" FROM "RefusalDay" WHERE "siteKey" = ? AND "day" >= ?
     ORDER BY "lastAt" DESC, "reason"`,
    [site.key, today - 1],
  );
  const byReason = new Map<string, Refusal>();
  for (const row of rows) {
    const later = byReason.get(row.reason);
    if (later) later.count += row.count;
    else byReason.set(row.reason, { ...row, lastAt: new Date(row.lastAt).toISOString() });
  }
  return [...byReason.values()];
}

export async function siteStatus(db: SqlReader, site: Site, now: number): Promise<SiteStatus> {
  const today = dayNumber(now, site.timeZone);
  const edge = async (which: 'MIN' | 'MAX', table: string): Promise<number[]> => {
    const sql = `SELECT ${which}("day") AS "day" FROM "${table}" WHERE "siteKey" = ?`;
    return (await db.query<{ day: number | null }>(sql, [site.key])).flatMap(({ day }) => day ?? []);
  };
  const [[total], refusals, ...edges] = await Promise.all([
    db.query<{ views: number }>('SELECT "views" FROM "SiteTotal" WHERE "siteKey" = ?', [site.key]),
    recentRefusals(db, site, today),
    edge('MIN', 'ImportedDay'),
    edge('MAX', 'ImportedDay'),
    edge('MIN', 'SiteDay'),
    edge('MAX', 'SiteDay'),
  ]);
  const days = edges.flat();
  const views = total?.views ?? 0;
  return {
    hasViews: views > 0,
    hasImports: edges[0].length > 0,
    views,
    firstDate: days.length ? formatDay(Math.min(...days)) : null,
    lastDate: days.length ? formatDay(Math.max(...days)) : null,
    today: formatDay(today),
    refusals,
  };
}
