/** Sites and bots behind one interface, so that each condition is written once. */
import type { Bot } from '@/lib/bots/model/bot';
import { readBot } from '@/lib/bots/queries/reader';
import type { BotContext } from '@/lib/bots/store/context';
import { daysOf, dayStart, type DayRange } from '@/lib/common/calendar';
import { MS_PER_HOUR } from '@/lib/common/clock';
import type { SqlReader } from '@/lib/db/database';
import { COUNTERS } from '@/lib/sites/model/counters';
import type { Site } from '@/lib/sites/model/site';
import { listPages, siteHeadline, type Scope } from '@/lib/sites/queries';
import { readCounter, readLastHour, readTotals } from '@/lib/sites/store/counters';
import type { BotWeek, SiteWeek, Subject, WrongKey } from './alert';

const TOP_PAGES = 5;

export interface Watched {
  subject: Subject;
  /** Nothing has been counted since this instant. Null where nothing ever was. */
  quietSince: number | null;
  wrongKey?: WrongKey;
  /** Views or events of each day; null where that is not known in full. */
  dailyCounts(range: DayRange): Promise<(number | null)[]>;
  weekFigures(week: DayRange): Promise<SiteWeek | BotWeek>;
}

/** Imported days are left out: another counter's numbers are no norm for ours. */
async function dailyViews(db: SqlReader, site: Site, range: DayRange): Promise<(number | null)[]> {
  const { firstDay } = await readTotals(db, site.key);
  const rows = await readCounter({ db, site, range }, COUNTERS.siteDay);
  const views = new Map(rows.map((row) => [row.day, row.views]));
  return daysOf(range).map((day) => (day < (firstDay ?? Infinity) ? null : (views.get(day) ?? 0)));
}

async function siteWeek(scope: Scope): Promise<SiteWeek> {
  const { current, previous } = await siteHeadline(scope);
  const { rows } = await listPages(scope, { limit: TOP_PAGES });
  return {
    views: current.views,
    previousViews: previous.views,
    visitors: current.basis === 'distinct' ? current.visitors : null,
    visitorsUndecided: current.visitorsUndecided,
    visitorDays: current.visitorDays,
    topPages: rows.map(({ hash, path, views }) => ({ hash, path, views })),
  };
}

export async function watchSite(db: SqlReader, site: Site, now: number): Promise<Watched> {
  const { id, domain, displayName, timeZone, simulated } = site;
  const last = await readLastHour(db, site.key);
  return {
    subject: { kind: 'site', id, name: domain, ...(displayName !== domain && { displayName }), timeZone, simulated },
    quietSince: last ? dayStart(last.day, timeZone) + (last.hour + 1) * MS_PER_HOUR : null,
    dailyCounts: (range) => dailyViews(db, site, range),
    weekFigures: (range) => siteWeek({ db, site, range, now }),
  };
}

/** Null while Redis is down: saved history would look like a drop, and Redis has a warning of its own. */
export async function watchBot(bots: BotContext, { id, timeZone, simulated }: Bot): Promise<Watched | null> {
  const reader = await readBot(bots, id);
  if (reader.savedOnly) return null;
  const { isLikelyTheBot, wasReplaced } = reader.wrongKey ?? {};
  return {
    subject: { kind: 'bot', id, name: id, timeZone, simulated },
    quietSince: reader.lastEventAt,
    ...(isLikelyTheBot && { wrongKey: wasReplaced ? 'replaced' : 'other' }),
    async dailyCounts(range) {
      const { days, trafficFrom } = await reader.stats(range);
      // The quiet days between a test event and the launch are no norm.
      return days.map(({ date, events, notes }) =>
        trafficFrom === null || date < trafficFrom || notes.includes('gap') ? null : events,
      );
    },
    async weekFigures(week) {
      const { events, users, usersMargin } = await reader.stats(week);
      const previous = await reader.stats({ from: week.from - 7, to: week.to - 7 });
      return { events, previousEvents: previous.events, users, usersMargin };
    },
  };
}
