import fc from 'fast-check';
import { expect, test } from 'vitest';
import { sum } from '@/lib/common/lists';
import { createGains } from '@/lib/tracker/reading/gains';

/** Each time a view is hidden: the milliseconds since the last time, and its depth, which falls when the page grows. */
const pauses = fc.array(fc.tuple(fc.nat(12_000), fc.nat(1_000)), { minLength: 1, maxLength: 12 });

test('a view’s messages add up to its totals, with each flag once at most', () => {
  fc.assert(
    fc.property(pauses, (steps) => {
      const nextMessage = createGains(7);
      let seconds = 0;
      const messages = steps.flatMap(([ms, depth]) => nextMessage((seconds += ms / 1000), depth / 1000) ?? []);
      const depth = Math.round(Math.max(...steps.map(([, each]) => each / 1000)) * 100);

      expect(messages.map(({ isFirst }) => isFirst)).toEqual(messages.map((_, index) => index === 0));
      expect(messages.every((message) => message.seconds >= 0 && message.depth >= 0)).toBe(true);
      expect(sum(messages, (message) => message.seconds)).toBe(Math.round(seconds));
      expect(sum(messages, (message) => message.depth)).toBe(depth);
      expect(messages.filter(({ isNowRead }) => isNowRead)).toHaveLength(seconds >= 15 && depth >= 75 ? 1 : 0);
    }),
  );
});

test('nothing is told where nothing was gained', () => {
  const nextMessage = createGains(7);
  expect(nextMessage(20, 0.8)).toEqual({ pageHash: 7, isFirst: true, isNowRead: true, seconds: 20, depth: 80 });
  expect(nextMessage(20.3, 0.4)).toBeUndefined();
});
