/** Finds days far from the recent norm and names the causes their own figures support. No rise is called a success. */
import { farFromNorm, median, NORM_DAYS, type Departure } from '@/lib/common/norm';

export interface DaySignals {
  date: string;
  users: number;
  events: number;
  duplicates: number;
  /** Items that arrived or were seen but are not counted. */
  errors: number;
  blocks: number;
  /** Events by channel. */
  channels: ReadonlyMap<string, number>;
  /** Part of the day's data was lost. */
  gap: boolean;
  secretChanged: boolean;
  unfinished: boolean;
}

export const SIGNALS = ['users', 'events', 'duplicates', 'errors', 'blocks'] as const;
type Signal = (typeof SIGNALS)[number];

export const CAUSES = [
  'changed_secret',
  'lost_data',
  'silence',
  'errors',
  'retries',
  'one_channel',
  'few_events_per_user',
  'many_events_per_user',
  'blocks',
] as const;

interface Cause {
  code: (typeof CAUSES)[number];
  /** The figure that supports it, and what that figure usually is. */
  value?: number;
  norm?: number;
  channel?: string;
}

export interface UnusualDay {
  date: string;
  departures: (Departure & { signal: Signal })[];
  /** Empty where the data points to none. */
  causes: Cause[];
}

interface Evidence {
  day: DaySignals;
  /** The whole days before it, which make the norm. */
  earlier: DaySignals[];
  far: Partial<Record<Signal, Departure>>;
}

/** A cause has to account for this much of the change. */
const MAIN_SHARE = 0.5;

function change({ value, norm }: { value: number; norm: number }): number {
  return value - norm;
}

function oneChannel({ day, earlier, far }: Evidence): Cause | undefined {
  const total = far.users ?? far.events;
  if (!total) return undefined;
  const names = new Set([day, ...earlier].flatMap(({ channels }) => [...channels.keys()]));
  const eventsOf = ({ channels }: DaySignals, name: string): number => channels.get(name) ?? 0;
  const [largest] = [...names]
    .map((channel) => ({
      channel,
      value: eventsOf(day, channel),
      norm: median(earlier.map((each) => eventsOf(each, channel))),
    }))
    .sort((a, b) => change(b) / change(total) - change(a) / change(total));
  // Where nothing at all arrived, every channel fell, and none is the reason.
  if (!largest || day.events === 0 || change(largest) / change(total) < MAIN_SHARE) return undefined;
  return { code: 'one_channel', ...largest };
}

function eventsPerUser({ day, earlier, far }: Evidence): Cause | undefined {
  const norm = median(earlier.flatMap(({ users, events }) => (users ? [events / users] : [])));
  if (!day.users || norm === 0) return undefined;
  const value = day.events / day.users;
  const figures = { value: Math.round(value * 10) / 10, norm: Math.round(norm * 10) / 10 };
  if (far.events?.direction === 'up' && value >= 1.5 * norm) return { code: 'many_events_per_user', ...figures };
  const isThin = far.users?.direction === 'up' || (far.events?.direction === 'down' && !far.users);
  return isThin && value <= 0.75 * norm ? { code: 'few_events_per_user', ...figures } : undefined;
}

function rise(code: Cause['code'], departure: Departure | undefined): Cause | undefined {
  return departure && { code, value: departure.value, norm: departure.norm };
}

/** Faults of the counting come first: they must be ruled out before a day is read as people's behaviour. */
const RULES: ((evidence: Evidence) => Cause | undefined)[] = [
  ({ day, far }) => (day.secretChanged && far.users?.direction === 'up' ? { code: 'changed_secret' } : undefined),
  ({ day, far }) => (day.gap && (far.users ?? far.events)?.direction === 'down' ? { code: 'lost_data' } : undefined),
  ({ day, far }) => (far.events && day.events === 0 && day.errors === 0 && !day.gap ? { code: 'silence' } : undefined),
  ({ far }) => rise('errors', far.errors),
  ({ far }) => rise('retries', far.duplicates),
  oneChannel,
  eventsPerUser,
  ({ far }) => rise('blocks', far.blocks),
];

function departuresOf(day: DaySignals, before: DaySignals[]): UnusualDay['departures'] {
  return SIGNALS.flatMap((signal) => {
    const history = before.map((each) => (each.gap ? null : each[signal]));
    const found = farFromNorm(day[signal], history);
    // Fewer errors are no news, and a day that is not over is always low.
    const mayFall = !day.unfinished && (signal === 'users' || signal === 'events');
    return found && (found.direction === 'up' || mayFall) ? [{ signal, ...found }] : [];
  });
}

/** @param days Consecutive days, oldest first. Those before the first event make no norm. */
export function findUnusualDays(days: readonly DaySignals[]): UnusualDay[] {
  const first = days.findIndex(({ events }) => events > 0);
  const counted = first < 0 ? [] : days.slice(first);
  return counted.flatMap((day, index) => {
    const before = counted.slice(Math.max(0, index - NORM_DAYS), index);
    const departures = departuresOf(day, before);
    if (departures.length === 0) return [];
    const far = Object.fromEntries(departures.map((each) => [each.signal, each]));
    const evidence = { day, earlier: before.filter(({ gap }) => !gap), far };
    return [{ date: day.date, departures, causes: RULES.flatMap((rule) => rule(evidence) ?? []) }];
  });
}
