/** A label is built apart from the tracker, and joined to it only for the sites that turn it on. */
import type { Status } from '@/lib/protocol/report';
import type { Arrival } from '@/lib/tracker/arrival';
import type { PageApi } from '@/lib/tracker/page-api';
import type { Reply } from '@/lib/tracker/server';
import type { TrackerSite } from '@/lib/tracker/settings';

/** Each field of a label is cut to this many characters. */
export const MAX_FIELD_LENGTH = 100;

/** Hears of each report as it leaves. */
export type ViewListener = (status: Status, isPageLoad: boolean) => void;

export interface Tracker extends Pick<TrackerSite, 'keyPrefix' | 'learnPaths'> {
  api: PageApi;
  arrival: Arrival;
  siteDay(): number;
  isOwnHost(host: string): boolean;
  isIgnored(): boolean;
  onView(listener: ViewListener): void;
  /** One label a request and nothing else in it, so that the server cannot join it to anything. */
  send(...fields: string[]): Promise<Reply>;
}

export type Label = (tracker: Tracker) => void;
