/** A label is built apart from the tracker, and joined to it only for the sites that turn it on. */
import type { Status } from '@/lib/protocol/report';
import type { PageApi } from '@/lib/tracker/page-api';
import type { Reply } from '@/lib/tracker/server';

/** Hears of each report as it leaves. */
export type ViewListener = (status: Status, isPageLoad: boolean) => void;

export interface Tracker {
  api: PageApi;
  arrival: { isRepeat: unknown; source: number; referrerHost: string; params: URLSearchParams };
  siteDay(): number;
  isIgnored(): unknown;
  onView(listener: ViewListener): void;
  /** One label a request and nothing else in it, so that the server cannot join it to anything. */
  send(...fields: string[]): Promise<Reply>;
}

export type Label = (tracker: Tracker) => void;
