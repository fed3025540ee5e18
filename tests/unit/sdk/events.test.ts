import { afterEach, expect, test, vi } from 'vitest';
import { trackEvent } from '@/sdk/src/index';
import { trackEvent as inReact } from '@/sdk/src/react';
import { trackEvent as inVue } from '@/sdk/src/vue';

afterEach(() => vi.unstubAllGlobals());

test('an amount reaches the script from each entry, also where the event has to wait for it', () => {
  const document = new EventTarget();
  const event = vi.fn();
  const worth = { amount: 29.9, currency: 'USD' };
  vi.stubGlobal('document', document);
  inReact('early', worth);
  trackEvent('plain');
  vi.stubGlobal('footfall', { event });
  document.dispatchEvent(new Event('load'));
  inVue('late', worth);
  expect(event.mock.calls).toEqual([
    ['early', worth],
    ['plain', undefined],
    ['late', worth],
  ]);
});
