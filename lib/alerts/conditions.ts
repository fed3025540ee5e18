/** What holds for a site or bot now. Each key stays the same for as long as its condition lasts. */
import { dayStart, formatDay, weekStart, type DayRange } from '@/lib/common/calendar';
import { MS_PER_HOUR } from '@/lib/common/clock';
import { localDay, localTime } from '@/lib/common/local-time';
import { differsByFactor, farFromNorm, NORM_DAYS } from '@/lib/common/norm';
import { resourceKey } from '@/lib/common/resource';
import { MS_PER_DAY } from '@/lib/protocol/day';
import type { Condition, EndedAlert, LastingAlert } from './alert';
import type { Watched } from './watched';

/** How far back the start of a run of unusual days is looked for. The norm catches up with a run well before that. */
const LONGEST_RUN_DAYS = NORM_DAYS;

/** Older silence is not news. This is shorter than the history of messages, so that pruning cannot repeat one. */
const LONGEST_SILENCE_MS = 30 * MS_PER_DAY;

const DIGEST_HOUR = 9;

interface RecentDays {
  today: number;
  countOn(day: number): number | null;
  judge(day: number): ReturnType<typeof farFromNorm>;
}

export async function recentDays({ subject, dailyCounts }: Watched, now: number): Promise<RecentDays> {
  const today = localDay(subject, now);
  const from = today - NORM_DAYS - LONGEST_RUN_DAYS;
  const { counts, history } = await dailyCounts({ from, to: today });
  const countOn = (day: number): number | null => counts[day - from] ?? null;
  return {
    today,
    countOn,
    judge(day) {
      const count = countOn(day);
      return count === null ? null : farFromNorm(count, history.slice(0, day - from));
    },
  };
}

/** A spike yesterday or today so far, and a drop yesterday. Unusual days in a row are one condition. */
export function departures({ subject, wrongKey }: Watched, { today, judge }: RecentDays): Condition[] {
  return [today - 1, today].flatMap((day): Condition[] => {
    const found = judge(day);
    if (!found || (day === today && found.direction === 'down')) return [];
    let start = day;
    while (judge(start - 1)?.direction === found.direction) start--;
    const type = found.direction === 'up' ? 'spike' : 'drop';
    const facts = { date: formatDay(day), dayIsOver: day < today, count: found.value, norm: Math.round(found.norm) };
    const alert = { type, subject, ...facts, ...(type === 'drop' && { wrongKey }) } as const;
    return [{ key: `${type} ${resourceKey(subject)} ${start}`, alert }];
  });
}

export function silence({ subject, quietSince, wrongKey }: Watched, afterHours: number, now: number): Condition | null {
  if (quietSince === null || now - quietSince > LONGEST_SILENCE_MS) return null;
  const hours = Math.floor((now - quietSince) / MS_PER_HOUR);
  if (hours < afterHours) return null;
  return {
    key: `silence ${resourceKey(subject)} ${quietSince}`,
    alert: { type: 'silence', subject, since: new Date(quietSince).toISOString(), hours, wrongKey },
  };
}

/**
 * The end of a condition that is no longer found, or null until the counts show one. A silence also stops being found
 * when it is old or the hours are raised, and a spike when a day's count is not known.
 */
export function endOf(alert: LastingAlert, { subject, quietSince }: Watched, days: RecentDays): EndedAlert | null {
  if (alert.type === 'redis') return null;
  if (alert.type === 'silence') {
    const { since } = alert;
    return (quietSince ?? 0) > Date.parse(since) ? { type: 'ended', of: 'silence', subject, since } : null;
  }
  const date = formatDay(days.today - 1);
  const count = days.countOn(days.today - 1);
  if (count === null || date <= alert.date) return null;
  const { type, norm } = alert;
  const isNewLevel = differsByFactor(count, norm) && count > norm === (type === 'spike');
  return { type: 'ended', of: type, subject, date, count, norm, isNewLevel };
}

export interface Digest {
  key: string;
  dueAt: number;
  /** Costs several queries, so ask only where it has not been sent. Null where there is nothing to sum up. */
  build(): Promise<Condition | null>;
}

/** The latest summary that has come due: Monday to Sunday, on the next Monday morning of the subject's clock. */
export function latestDigest({ subject, quietSince, weekFigures }: Watched, now: number): Digest | null {
  const { timeZone } = subject;
  const monday = weekStart(localTime(now - DIGEST_HOUR * MS_PER_HOUR, timeZone).day);
  const week: DayRange = { from: monday - 7, to: monday - 1 };
  // One empty week is worth a summary. A second in a row is not.
  if (quietSince === null || quietSince <= dayStart(week.from - 7, timeZone)) return null;
  const key = `weekly ${resourceKey(subject)} ${week.from}`;
  const dates = { from: formatDay(week.from), to: formatDay(week.to) };
  return {
    key,
    dueAt: dayStart(monday, timeZone) + DIGEST_HOUR * MS_PER_HOUR,
    async build() {
      const figures = await weekFigures(week);
      // Both weeks can still be empty, where counting began or came back after them.
      const counted =
        'views' in figures ? figures.views + figures.previousViews : figures.events + figures.previousEvents;
      return counted ? { key, alert: { type: 'weekly', subject, ...dates, figures } } : null;
    },
  };
}
