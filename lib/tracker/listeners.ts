/** Tells the parts of pages and views. */
import type { PageListener, View, ViewListener } from './part';
import type { Reply } from './server';

const pageListeners: PageListener[] = [];
const viewListeners: ViewListener[] = [];

export function onPage(listener: PageListener): void {
  pageListeners.push(listener);
}

export function onView(listener: ViewListener): void {
  viewListeners.push(listener);
}

export function announcePage(page: string): void {
  for (const listener of pageListeners) listener(page);
}

/** Gives the function that passes the report's reply on to the listeners. */
export function announceView(facts: Omit<View, 'reply'>): (reply: Reply) => void {
  let passReply!: (reply: Reply) => void;
  const view: View = { ...facts, reply: new Promise((resolve) => (passReply = resolve)) };
  for (const listener of viewListeners) listener(view);
  return passReply;
}
