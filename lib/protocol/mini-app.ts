/** What a Mini App's script sends. docs/mini-apps.md describes it. */

export const APP_EVENT_NAME = /^[\p{L}\p{M}\p{N}_-]{1,40}$/u;
export const APP_EVENT_NAME_RULE = 'must be 1 to 40 letters, digits, _ or -';

/** The name that launches are counted under, which no event may have. */
export const LAUNCH = 'launch';

export const MAX_EVENTS_IN_MESSAGE = 20;

export interface AppEvent {
  /** Random, so that an event that is sent again counts once. */
  id: string;
  name: string;
}

export interface AppMessage {
  /** Telegram's launch data, as a query string without `hash`. */
  initData: string;
  /** Whether to count the launch itself. */
  launch?: boolean;
  events?: AppEvent[];
}
