import type { StoreWarning } from '@/lib/bots/model/shapes';
import type { Resource } from '@/lib/common/resource';

/** What a destination can ask to be told about. */
export const TOPICS = ['spike', 'drop', 'silence', 'redis', 'weekly'] as const;
export type Topic = (typeof TOPICS)[number];

export const DEFAULT_SILENCE_HOURS = 24;
export const MAX_SILENCE_HOURS = 336;

/** The site or bot that an alert is about. */
export interface Subject extends Resource {
  /** A site's domain or a bot's id. */
  name: string;
  /** What the screens call a site, where that is not `name`. */
  displayName?: string;
  timeZone: string;
  simulated: boolean;
}

/** A bot is still sending, but with the key that was `replaced` or some `other` wrong one. */
export type WrongKey = 'replaced' | 'other';

interface DepartureAlert {
  type: 'spike' | 'drop';
  subject: Subject;
  date: string;
  /** False for today, whose count is still growing. */
  dayIsOver: boolean;
  /** Views of a site, events of a bot. */
  count: number;
  norm: number;
  wrongKey?: WrongKey;
}

interface SilenceAlert {
  type: 'silence';
  subject: Subject;
  /** ISO 8601. Nothing has been counted since. */
  since: string;
  hours: number;
  wrongKey?: WrongKey;
}

interface RedisAlert {
  type: 'redis';
  code: StoreWarning;
}

export interface SiteWeek {
  views: number;
  previousViews: number;
  /** Null where distinct browsers cannot be known: without the detail byte, or with imported days. */
  visitors: number | null;
  visitorsUndecided: number;
  visitorDays: number;
  topPages: { hash: string; path: string | null; views: number }[];
}

export interface BotWeek {
  events: number;
  previousEvents: number;
  /** Null where the sketches have expired. */
  users: number | null;
  usersMargin: number | null;
  /** Days on which events were refused or lost. This and the next are absent from older stored messages. */
  incompleteDays?: number;
  /** False where the week before had only trials, or either week has a day that was refused whole. */
  isComparable?: boolean;
}

interface WeeklyAlert {
  type: 'weekly';
  subject: Subject;
  from: string;
  to: string;
  figures: SiteWeek | BotWeek;
}

/** The end of an earlier alert's condition. `of` is that alert's type. */
export type EndedAlert = { type: 'ended' } & (
  | {
      of: 'spike' | 'drop';
      subject: Subject;
      /** The latest finished day, which was not unusual, and its count. */
      date: string;
      count: number;
      /** The earlier alert's. */
      norm: number;
      /** The count has not gone back: it has lasted so long that it is no longer unusual. */
      isNewLevel: boolean;
    }
  | { of: 'silence'; subject: Subject; since: string }
  | { of: 'redis'; code: StoreWarning }
);

/** An alert about something that lasts, and whose end is told too. */
export type LastingAlert = DepartureAlert | SilenceAlert | RedisAlert;

/** The facts of a message. Webhooks receive these as `data`, so fields may be added but not changed. */
export type Alert = LastingAlert | WeeklyAlert | EndedAlert | { type: 'test' };

/** Something that holds now. A destination gets one message for a `key`, however often it is seen. */
export interface Condition {
  key: string;
  alert: LastingAlert | WeeklyAlert;
}
