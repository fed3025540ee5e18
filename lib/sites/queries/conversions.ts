/** What conversions are set against: the visitor-days on which an event could have been counted. */
import { sum } from '@/lib/common/lists';
import { AUTO_EVENTS, type AutoEvent } from '@/lib/sites/model/site';
import { readFirstLabelDay, readLabelDays, type LabelScope } from '@/lib/sites/store/labels';
import { coveredDays, type Timeline } from './coverage';

export interface Audience {
  visitorDays: number;
  /** Some of them may have come while the event was not measured, which makes a rate too low. */
  isUpperBound: boolean;
}

export type Audiences = Record<'event' | AutoEvent, Audience>;

/** Days before the site's first event are left out too, as its pages may not have had any to send. */
export async function readAudiences(scope: LabelScope, timeline: Timeline): Promise<Audiences> {
  const [firstDay, eventDays] = await Promise.all([
    readFirstLabelDay(scope.db, scope.site.key, 'event'),
    readLabelDays(scope, 'event', {}),
  ]);
  const hasEvents = new Set(eventDays.map(({ day }) => day));

  function audienceOf(measure: keyof Audiences): Audience {
    const days = coveredDays(timeline, measure).filter(
      ({ day, state, views, missedViews }) =>
        day >= firstDay && state !== 'off' && (missedViews < views || hasEvents.has(day)),
    );
    return {
      visitorDays: sum(days, (day) => day.visitors),
      isUpperBound: days.some((day) => day.missedViews + day.unknownViews > 0),
    };
  }
  return Object.fromEntries((['event', ...AUTO_EVENTS] as const).map((name) => [name, audienceOf(name)])) as Audiences;
}
