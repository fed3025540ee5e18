import type { Tracker } from '@/lib/tracker/part';
import { isPrerendering } from '@/lib/tracker/prerendering';
import { amountLines } from './amount';
import { onClick } from './clicks';
import { MAX_FIELD_LENGTH } from './label';
import { sendEvent } from './send-event';

/** `data-footfall-amount` gives `amount`, and so on. */
function propertiesOf(element: Element): Record<string, string> {
  const properties: Record<string, string> = {};
  for (const { name, value } of element.attributes) {
    const property = name.match(/^data-footfall-(.+)/)?.[1];
    if (property) properties[property] = value;
  }
  return properties;
}

export function event(tracker: Tracker): void {
  const { api, isIgnored } = tracker;
  api.event = (given: unknown, properties?: unknown) => {
    if (typeof given !== 'string') return;
    // As the server will store it, so that one name is not a first twice.
    const name = given.trim().normalize().slice(0, MAX_FIELD_LENGTH);
    if (!name || isIgnored()) return;
    const lines = amountLines(name, properties);
    if (isPrerendering()) document.addEventListener('prerenderingchange', () => sendEvent(tracker, name, lines));
    else void sendEvent(tracker, name, lines);
  };
  onClick('[data-footfall]', (element) => {
    api.event(element.getAttribute('data-footfall') as string, propertiesOf(element));
  });
}
