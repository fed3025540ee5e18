/** Measures how long and how far each view is read, and tells of it when the page is hidden or left. */
import { encodeReading } from '@/lib/protocol/reading';
import type { Tracker, View } from '@/lib/tracker/part';
import { createActiveTime, type ActiveTime } from './active-time';
import { createDepth, type Depth } from './depth';
import { createGains, type NextMessage } from './gains';

/** No event tells of every way in which a page can grow. */
const LOOK_EVERY_MS = 500;
const INPUT_EVENTS = ['pointermove', 'pointerdown', 'touchmove', 'wheel', 'keydown'];
const LISTENING = { capture: true, passive: true };

/** A page's stay in the address. It is measured from its start, though its view is reported later, or never. */
interface Stay {
  page: string;
  time: ActiveTime;
  depth: Depth;
  wasOnScreen?: boolean;
  /** Once its view is reported. */
  nextMessage?: NextMessage;
  /** Its view or its first message was not counted. More time without a view would raise the averages. */
  isLost?: boolean;
}

/** Not while it is prerendered, or in a tab in the background. */
function isVisible(): boolean {
  return document.visibilityState === 'visible';
}

function createStay(page: string, followsRouteChange: boolean): Stay {
  return { page, time: createActiveTime(), depth: createDepth(followsRouteChange) };
}

export function reading({ onPage, onView, isIgnored, request }: Tracker): void {
  let current: Stay | undefined;
  /** Its report may leave just after the address has changed. */
  let previous: Stay | undefined;
  let lastViewed: Stay | undefined;
  let isOnScreen = isVisible();

  async function tell(stay: Stay): Promise<void> {
    if (!stay.wasOnScreen || stay.isLost || isIgnored()) return;
    const message = stay.nextMessage?.(stay.time.seconds(), stay.depth.share());
    if (!message) return;
    const { counted } = await request('reading', encodeReading(message));
    if (message.isFirst && !counted) stay.isLost = true;
  }

  function noteInput(): void {
    if (isOnScreen) current?.time.run();
  }

  function look(): void {
    // Dragging the scroll bar makes no other event.
    if (isOnScreen && current?.depth.look()) noteInput();
  }

  function resume(): void {
    if (!current || !isOnScreen) return;
    current.wasOnScreen = true;
    noteInput();
    look();
  }

  function pause(stay: Stay): void {
    stay.time.pause();
    void tell(stay);
  }

  function show(): void {
    isOnScreen = isVisible();
    resume();
  }

  function hide(): void {
    look();
    isOnScreen = false;
    if (current) pause(current);
  }

  function changePage(page: string): void {
    previous = current;
    if (previous) {
      if (isOnScreen) previous.depth.lookAfterRouteChange();
      pause(previous);
    }
    // A redirect that comes back to the page makes no new view.
    current = lastViewed?.page === page ? lastViewed : createStay(page, Boolean(previous));
    resume();
  }

  function startView({ page, pageHash, reply }: View): void {
    // The same page again is a return from the back/forward cache.
    if (current?.page === page && current.nextMessage) {
      current = createStay(page, false);
      resume();
    }
    const stay = [current, previous].find((each) => each?.page === page && !each.nextMessage);
    if (!stay) return;
    lastViewed = stay;
    stay.nextMessage = createGains(pageHash);
    void reply.then(({ counted }) => (stay.isLost ||= counted === false));
    if (stay === current && isOnScreen) look();
    else void tell(stay);
  }

  onPage(changePage);
  onView(startView);
  document.addEventListener('visibilitychange', () => (isVisible() ? show() : hide()));
  addEventListener('pagehide', hide);
  addEventListener('pageshow', show);
  for (const type of INPUT_EVENTS) addEventListener(type, noteInput, LISTENING);
  addEventListener('scroll', look, LISTENING);
  addEventListener('click', () => current?.depth.noteClick(), LISTENING);
  setInterval(look, LOOK_EVERY_MS);
}
