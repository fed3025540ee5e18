import fc from 'fast-check';
import { expect, test } from 'vitest';
import { namedStep, readSteps, writeSteps } from '@/lib/bots/model/funnel-steps';

test.each([
  ['command:start', { type: 'command', name: '/start' }],
  ['command:/Start', { type: 'command', name: '/start' }],
  ['command:user_12345', { type: 'command', name: '/user_#' }],
  ['kind:app:checkout', { type: 'kind', name: 'app:checkout' }],
  ['channel:ads\\, spring', { type: 'channel', name: 'ads, spring' }],
  ['channel:a\\b', { type: 'channel', name: 'a\\b' }],
  ['paid', { type: 'paid' }],
])('%s is one step', (text, step) => {
  expect(readSteps(text)).toEqual([{ text, ...step }]);
});

test.each([
  ['', 'step 1 must be channel:NAME'],
  ['paid,', 'step 2 must be channel:NAME'],
  ['users,,paid', 'step 2 must be channel:NAME'],
  ['kind:a,pad', 'step 2 must be channel:NAME'],
  ['kind:', 'step 1 has a name that must be 1 to 64 characters'],
  ['channel:a\nb', 'without control characters'],
  ['command:two words', 'step 1 must name a command'],
  ['only_start,paid', 'only_start must follow another step'],
  [Array(9).fill('paid').join(), 'at most 8 steps'],
])('%j is refused', (text, problem) => {
  expect(readSteps(text).problem).toContain(problem);
});

test('any names are read as they were written', () => {
  const name = fc.string({ unit: fc.constantFrom(...'a,\\: 广'), minLength: 1, maxLength: 12 });
  const step = fc.tuple(fc.constantFrom('channel', 'kind'), name).map((args) => namedStep(...args));
  fc.assert(
    fc.property(fc.array(step, { minLength: 1, maxLength: 8 }), (steps) => {
      expect(readSteps(writeSteps(steps))).toEqual(steps);
    }),
  );
});
