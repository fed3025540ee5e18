/** Which days' counts say something about a bot's users, and which only about the counting. */
import { NORM_DAYS } from '@/lib/common/norm';
import type { BotDay, Periods } from './shapes';

/** The kind of the event that the Install page suggests. */
export const TEST_KIND = 'test';

export function hasRealEvents({ events, testEvents }: { events: number; testEvents: number }): boolean {
  return events > testEvents;
}

/** More accounts than a developer tries a bot with. */
const CROWD = 10;
/** Use on this many days of a week is regular, however little it is. */
const REGULAR_DAYS = 5;

interface ActiveDay {
  day: number;
  users: number;
}

/** Light use before the first crowd that leaves most days empty, and has too few to fill a norm. */
function isTrial(activeDays: readonly ActiveDay[], launchDay: number): boolean {
  const span = launchDay - (activeDays[0]?.day ?? launchDay);
  return activeDays.length < NORM_DAYS && activeDays.length <= span / 2;
}

/** Where regular use began. A test event or a developer's tries, and the quiet days after them, come before it. */
export function firstTrafficDay(activeDays: readonly ActiveDay[]): number | undefined {
  const launchDay = activeDays.find(({ users }) => users >= CROWD)?.day;
  const start = activeDays.findIndex(
    ({ day }, index) => (activeDays[index + REGULAR_DAYS - 1]?.day ?? Infinity) < day + 7,
  );
  const lightUse = start < 0 ? [] : activeDays.slice(start).filter(({ day }) => day < (launchDay ?? Infinity));
  return launchDay !== undefined && isTrial(lightUse, launchDay) ? launchDay : lightUse[0]?.day;
}

/** Something was sent and none of it was taken, so the day's zero does not mean that nobody came. */
export function wasAllRefused(day: Pick<BotDay, 'events' | 'wrongKeys' | 'writeErrors' | 'rejected'>): boolean {
  return day.events === 0 && day.wrongKeys + day.writeErrors + day.rejected > 0;
}

/** For at least a part of the day. */
export function isWithin(periods: Periods, date: string): boolean {
  return periods.some(({ from, to }) => (from ?? date) <= date && date <= (to ?? date));
}
