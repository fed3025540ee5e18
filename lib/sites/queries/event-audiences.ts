/** What conversions are set against: the visitor-days on which an event could have been counted. */
import { sum } from '@/lib/common/lists';
import { autoEventOf } from '@/lib/sites/model/labels';
import { AUTO_EVENTS, type AutoEvent, type Site } from '@/lib/sites/model/site';
import { readFirstLabelDay, readLabelDays, type LabelScope } from '@/lib/sites/store/labels';
import { coveredDays, type Timeline } from './coverage';

interface Audience {
  visitorDays: number;
  /** Some of them may have come while the event was not measured, which makes a rate too low. */
  isUpperBound: boolean;
}

type EventMeasure = 'event' | 'goals' | AutoEvent;
type Audiences = Record<EventMeasure, Audience>;

/**
 * Gives the function that names the switch whose days an event goes by, or without a name all events together. A goal
 * page sends its event with the event label off, and a page can send `404` by hand while that automatic event is off.
 */
export function eventMeasures(site: Site, timeline: Timeline): (name?: string) => EventMeasure {
  const countDays = (measure: EventMeasure): number =>
    coveredDays(timeline, measure).filter(({ state }) => state !== 'off').length;
  const days = { event: countDays('event'), goals: countDays('goals'), notFound: countDays('notFound') };
  return (name) => {
    const automatic = autoEventOf(name ?? '');
    if (automatic && (automatic !== 'notFound' || days.notFound)) return automatic;
    const mayBeGoal = name === undefined || !days.event || site.goalPages.some((goal) => goal.name === name);
    return mayBeGoal && days.goals > days.event ? 'goals' : 'event';
  };
}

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
  return Object.fromEntries(
    (['event', 'goals', ...AUTO_EVENTS] as const).map((name) => [name, audienceOf(name)]),
  ) as Audiences;
}
