/** Finds days far from the recent norm and names the causes their own figures support. No rise is called a success. */
import { firstTrafficDay } from '@/lib/bots/model/measured';
import { farFromNorm, median, NORM_DAYS, type Departure } from '@/lib/common/norm';

export interface DaySignals {
  date: string;
  users: number;
  events: number;
  duplicates: number;
  /** Items that arrived or were seen and will never be counted. */
  errors: number;
  /** Attempts answered with 503, and requests with a wrong key. Neither proves a loss. */
  writeErrors: number;
  wrongKeys: number;
  /** Some of those had the key that was replaced. */
  oldKey: boolean;
  /** Something was sent and nothing was taken. */
  allRefused: boolean;
  blocks: number;
  /** Events by channel. */
  channels: ReadonlyMap<string, number>;
  /** The channels that no rule gave on this day. */
  unmeasuredChannels?: ReadonlySet<string>;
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
  'wrong_key',
  'store_down',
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
  /** Empty for a day that is listed only for its wrong key. */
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
  const isMeasured = ({ unmeasuredChannels }: DaySignals, name: string): boolean => !unmeasuredChannels?.has(name);
  const [largest] = [...names]
    .flatMap((channel) => {
      // A rule that was just added or removed changes a channel's count, and not who came.
      const history = earlier.filter((each) => isMeasured(each, channel)).map((each) => eventsOf(each, channel));
      if (!isMeasured(day, channel) || !history.length) return [];
      return [{ channel, value: eventsOf(day, channel), norm: median(history) }];
    })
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

/** Whether so many refusals can be why events fell. A stranger's few requests are no reason for a large fall. */
function explainsFall(refusals: number, { day, far }: Evidence): boolean {
  if (!refusals || far.events?.direction !== 'down') return false;
  return day.events === 0 || refusals >= MAIN_SHARE * -change(far.events);
}

function wrongKey(evidence: Evidence): Cause | undefined {
  const { oldKey, wrongKeys, events, unfinished } = evidence.day;
  const isShutOut = wrongKeys > 0 && events === 0 && !unfinished;
  return oldKey || isShutOut || explainsFall(wrongKeys, evidence) ? { code: 'wrong_key', value: wrongKeys } : undefined;
}

function storeDown(evidence: Evidence): Cause | undefined {
  const { writeErrors } = evidence.day;
  return explainsFall(writeErrors, evidence) ? { code: 'store_down', value: writeErrors } : undefined;
}

function silence({ day, far }: Evidence): Cause | undefined {
  const isSilent = day.events === 0 && day.errors === 0 && !day.allRefused && !day.gap;
  return far.events && isSilent ? { code: 'silence' } : undefined;
}

/** Faults of the counting come first: they must be ruled out before a day is read as people's behaviour. */
const RULES: ((evidence: Evidence) => Cause | undefined)[] = [
  ({ day, far }) => (day.secretChanged && far.users?.direction === 'up' ? { code: 'changed_secret' } : undefined),
  ({ day, far }) => (day.gap && (far.users ?? far.events)?.direction === 'down' ? { code: 'lost_data' } : undefined),
  wrongKey,
  storeDown,
  silence,
  ({ far }) => rise('errors', far.errors),
  ({ far }) => rise('retries', far.duplicates),
  oneChannel,
  eventsPerUser,
  ({ far }) => rise('blocks', far.blocks),
];

function departuresOf(day: DaySignals, before: DaySignals[]): UnusualDay['departures'] {
  return SIGNALS.flatMap((signal) => {
    const history = before.map((each) => (each.gap || (each.allRefused && signal !== 'errors') ? null : each[signal]));
    const found = farFromNorm(day[signal], history);
    // Fewer errors are no news, and a day that is not over is always low.
    const mayFall = !day.unfinished && (signal === 'users' || signal === 'events');
    return found && (found.direction === 'up' || mayFall) ? [{ signal, ...found }] : [];
  });
}

function countDaysBeforeTraffic(days: readonly DaySignals[]): number {
  const active = days.flatMap(({ events, users }, index) => (events ? [{ day: index, users }] : []));
  return firstTrafficDay(active) ?? days.length;
}

/**
 * @param days Consecutive days, oldest first.
 * @param beforeTraffic How many of them precede regular use, and make no norm. Give it for a bot older than `days`.
 */
export function findUnusualDays(
  days: readonly DaySignals[],
  beforeTraffic = countDaysBeforeTraffic(days),
): UnusualDay[] {
  return days.flatMap((day, index) => {
    const before = days.slice(Math.max(beforeTraffic, index - NORM_DAYS), index);
    const departures = departuresOf(day, before);
    const far = Object.fromEntries(departures.map((each) => [each.signal, each]));
    const evidence = { day, earlier: before.filter(({ gap, allRefused }) => !gap && !allRefused), far };
    if (departures.length === 0 && !wrongKey(evidence)) return [];
    return [{ date: day.date, departures, causes: RULES.flatMap((rule) => rule(evidence) ?? []) }];
  });
}
