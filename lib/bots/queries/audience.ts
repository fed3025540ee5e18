import type { AudienceFacet, BotAudience } from '@/lib/bots/model/audience-shapes';
import { OTHER } from '@/lib/bots/model/counters';
import { readNameDays } from '@/lib/bots/store/sql/counters';
import { listDaysWithUsers } from '@/lib/bots/store/sql/days';
import { formatDay, type DayRange } from '@/lib/common/calendar';
import { withFieldUsers } from './field-users';
import { nameRows } from './lists';
import type { BotReader } from './reader';

type Row = BotAudience['rows'][number];

/** Rows whose users have expired are the long-lived ones, and come first. Ties keep the order of their events. */
function byUsers(a: Row, b: Row): number {
  return Number(a.name === OTHER) - Number(b.name === OTHER) || (b.users ?? Infinity) - (a.users ?? Infinity) || 0;
}

/** Goes by what was counted and not by the setting, as a sender that is too old tells nothing while it is on. */
async function measuredDays(
  { scope: { db, botId } }: BotReader,
  facet: AudienceFacet,
  range: DayRange,
): Promise<BotAudience['measured']> {
  const days = new Set((await readNameDays(db, botId, facet, range)).map(({ day }) => day));
  if (!days.size) return null;
  const leftOut = (await listDaysWithUsers(db, botId, range)).filter((day) => !days.has(day));
  return { from: formatDay(Math.min(...days)), to: formatDay(Math.max(...days)), daysLeftOut: leftOut.length };
}

export async function audience(reader: BotReader, facet: AudienceFacet, range: DayRange): Promise<BotAudience> {
  const { scope, bot, savedOnly } = reader;
  const rows = await withFieldUsers(scope, facet, range, await nameRows(scope, facet, range));
  return {
    rows: rows.sort(byUsers),
    measureAudience: bot.measureAudience,
    measured: await measuredDays(reader, facet, range),
    savedOnly,
  };
}
