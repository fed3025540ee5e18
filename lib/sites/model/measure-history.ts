/** Reads and extends one measure's history: its rows of SiteMeasure, in the order of their days. */
import { MS_PER_MINUTE } from '@/lib/common/clock';
import { localTime } from '@/lib/common/local-time';
import { SCRIPT_CACHE_MINUTES, type MeasureState } from './measures';

/** prisma/schema/sites.prisma explains the fields. */
export interface MeasureChange {
  day: number;
  thatDay: MeasureState;
  afterwards: MeasureState;
  views: number;
  missedViews: number;
  changedAt: number | null;
}

export interface DayViews {
  day: number;
  views: number;
}

export interface MeasuredDay {
  state: MeasureState;
  /** Counted without the measure. */
  missedViews: number;
  /** May have been counted with it or without. */
  unknownViews: number;
}

function wholeDay(state: MeasureState, views: number): MeasuredDay {
  const isMissed = state === 'off' || state === 'part';
  return { state, missedViews: isMissed ? views : 0, unknownViews: state === 'unknown' ? views : 0 };
}

/** Turned on just before midnight, while readers held the old script. */
function reachesInto({ afterwards, views, changedAt }: MeasureChange, day: number, timeZone: string): boolean {
  if (afterwards !== 'on' || !views || changedAt === null) return false;
  return localTime(changedAt + SCRIPT_CACHE_MINUTES * MS_PER_MINUTE, timeZone).day === day;
}

export function measuredDay(
  history: readonly MeasureChange[],
  { day, views }: DayViews,
  timeZone: string,
): MeasuredDay {
  const change = history.findLast((each) => each.day <= day);
  if (!change) return wholeDay('off', views);
  if (change.day === day - 1 && reachesInto(change, day, timeZone)) {
    return { state: 'part', missedViews: 0, unknownViews: views };
  }
  if (change.day < day) return wholeDay(change.afterwards, views);
  const later = wholeDay(change.afterwards, Math.max(0, views - change.views));
  const earlier = change.thatDay === 'unknown' ? 'unknownViews' : 'missedViews';
  // An upgrade's row tells of its day up to the upgrade, and the day may have gone on in another way.
  const wentOnOtherwise = views > change.views && change.thatDay !== change.afterwards;
  const state = wentOnOtherwise && change.thatDay !== 'unknown' ? 'part' : change.thatDay;
  return { ...later, state, [earlier]: later[earlier] + change.missedViews };
}

/** Today's row after a switch. `soFar` is today until now. */
export function changeOf(isOn: boolean, today: DayViews, soFar: MeasuredDay, now: number): MeasureChange {
  const missedViews = soFar.missedViews + soFar.unknownViews;
  return {
    ...today,
    // A day on which no view went without it is as good as whole.
    thatDay: isOn && !missedViews ? 'on' : 'part',
    afterwards: isOn ? 'on' : 'off',
    missedViews,
    changedAt: now,
  };
}
