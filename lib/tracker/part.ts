/**
 * A part is built apart from the tracker's core, and joined to it only for the sites that turn it on. It has its own
 * copy of whatever it imports, so all that holds state or a site's setting reaches it through `Tracker`.
 */
import type { Status } from '@/lib/protocol/report';
import type { Arrival } from './arrival';
import type { PageApi } from './page-api';
import type { Body, Reply } from './server';
import type { TrackerSite } from './settings';

export interface View {
  page: string;
  pageHash: number;
  status: Status;
  /** False for a route change, and for a return from the back/forward cache. */
  isPageLoad: boolean;
  /** Footfall's answer to the view's report. Empty if none came. */
  reply: Promise<Reply>;
}

/** Hears of each view just before its report leaves. A browser that is not counted has no views. */
export type ViewListener = (view: View) => void;

/** Hears of the first page, and of each other one the moment it is in the address. Its view comes later, if at all. */
export type PageListener = (page: string) => void;

export interface Tracker extends Pick<TrackerSite, 'keyPrefix' | 'learnPaths'> {
  api: PageApi;
  arrival: Arrival;
  siteDay(): number;
  isOwnHost(host: string): boolean;
  isIgnored(): boolean;
  pageAt(address: Location | URL): string;
  onView(listener: ViewListener): void;
  onPage(listener: PageListener): void;
  /** Posts `body` to one of the site's routes, or without one gets. Never rejects, and outlives the page. */
  request(route: string, body?: Body): Promise<Reply>;
  /** Where a route is. Certain only once a request has been answered, as the script may be a copy. */
  routeUrl(route: string): string;
  /** One label a request and nothing else in it, so that the server cannot join it to anything. */
  send(...fields: string[]): Promise<Reply>;
  /** What an event says of the arrival. Set by the part that remembers it, as all parts get the same object. */
  arrivalLines?: () => string[];
}

/** `settings` are the part's own, written into the script. */
export type Part = (tracker: Tracker, settings: unknown) => void;
