import type { Tracker } from '@/lib/tracker/part';
import { sendEvent } from './send-event';

/** By hash, because anyone can read the script, and a goal's address may be meant only for those who have paid. */
type Goal = [pageHash: number, name: string];

export function goals(tracker: Tracker, settings: { goals: Goal[] }): void {
  tracker.onView(({ pageHash }) => {
    // Two addresses of one goal may be the same page.
    const names = new Set(settings.goals.filter(([hash]) => hash === pageHash).map(([, name]) => name));
    for (const name of names) void sendEvent(tracker, name);
  });
}
