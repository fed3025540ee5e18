import {
  APP_EVENT_NAME,
  APP_EVENT_NAME_RULE,
  LAUNCH,
  MAX_EVENTS_IN_MESSAGE,
  type AppEvent,
} from '@/lib/protocol/mini-app';
import { deliver, warnOnce } from './deliver';
import { followLaunch } from './launch';

/** Events that are gathered, on their way, or waiting to be sent again. */
const MAX_UNSENT = 200;

const gathered: AppEvent[] = [];
let unsent = 0;

function randomId(): string {
  return Array.from(crypto.getRandomValues(new Uint32Array(3)), (word) => word.toString(36)).join('-');
}

function sendGathered(initData: string): void {
  while (gathered.length) {
    const events = gathered.splice(0, MAX_EVENTS_IN_MESSAGE);
    void deliver({ initData, events }).then(() => (unsent -= events.length));
  }
}

export function event(name: unknown, properties?: unknown): void {
  const initData = followLaunch();
  if (!initData) return;
  if (typeof name !== 'string' || !APP_EVENT_NAME.test(name))
    return warnOnce(`an event's name ${APP_EVENT_NAME_RULE}.`);
  if (name === LAUNCH) return warnOnce(`launches are counted already, so no event may be named "${LAUNCH}".`);
  if (unsent >= MAX_UNSENT) return warnOnce(`${MAX_UNSENT} events are waiting, so further ones are dropped.`);
  if (properties !== undefined)
    warnOnce("only an event's name is sent. Count amounts in the bot, where nobody can forge them.");
  unsent++;
  // Not on a timer, as the app may close itself right after an event.
  if (gathered.push({ id: randomId(), name }) === 1) queueMicrotask(() => sendGathered(initData));
}
