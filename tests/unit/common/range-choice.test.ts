import fc from 'fast-check';
import { expect, test } from 'vitest';
import { formatDay, MAX_RANGE_DAYS, parseDay } from '@/lib/common/calendar';
import { previousRange } from '@/lib/common/previous-period';
import { chooseRange, openingPreset, PRESETS, stepRange } from '@/lib/common/range-choice';

const today = parseDay('2024-03-10')!;
const written = (range) => range && `${formatDay(range.from)} ${formatDay(range.to)}`;

test.each([
  [{}, '2024-02-10 2024-03-10'],
  [{ range: 'yesterday' }, '2024-03-09 2024-03-09'],
  [{ range: '7d' }, '2024-03-04 2024-03-10'],
  [{ range: 'month' }, '2024-03-01 2024-03-10'],
  [{ range: 'lastMonth' }, '2024-02-01 2024-02-29'],
  [{ range: 'year' }, '2024-01-01 2024-03-10'],
  [{ range: '12m' }, '2023-04-01 2024-03-10'],
  [{ range: 'all' }, '2021-05-06 2024-03-10'],
  [{ from: '2024-03-05', to: '2024-03-01' }, '2024-03-01 2024-03-05'],
  [{ from: '2024-03-05', to: '2030-01-01' }, '2024-03-05 2024-03-10'],
  [{ from: '2024-03-05' }, '2024-03-05 2024-03-10'],
])('%o is %s', (params, range) => {
  const choice = chooseRange(params, today, parseDay('2021-05-06'));
  expect([written(choice.range), choice.isInvalid]).toEqual([range, false]);
});

test.each([
  { range: 'constructor' },
  { from: '2024-02-30', to: '2024-03-01' },
  { to: '2024-03-01' },
  { from: '2025-01-01', to: '2025-01-02' },
  { from: '1980-01-01', to: '2024-01-01' },
])('%o falls back to 30 days and says so', (params) => {
  expect(chooseRange(params, today, null)).toMatchObject({ preset: '30d', isInvalid: true });
});

test.each([
  [null, null, 'today'],
  [0, null, 'today'],
  [1, null, '7d'],
  [6, null, '7d'],
  [7, null, '30d'],
  [400, null, '30d'],
  [400, 29, '30d'],
  [400, 30, 'all'],
])('a site whose data began %s days ago, with imports alone until %s days ago, opens on %s', (first, last, preset) => {
  const ago = (days: number | null) => (days === null ? null : today - days);
  expect(openingPreset(today, ago(first), ago(last))).toBe(preset);
});

test('a range in the URL wins over the one that a site opens on', () => {
  const presetOf = (params) => chooseRange(params, today, today, 'today').preset;
  expect([{}, { range: '30d' }, { from: '2024-03-01' }].map(presetOf)).toEqual(['today', '30d', null]);
});

test('whatever the URL says, the range can be queried', () => {
  const date = fc.oneof(fc.integer({ min: -1_000, max: 30_000 }).map(formatDay), fc.string());
  const params = fc.record({ range: fc.constantFrom(...PRESETS), from: date, to: date }, { requiredKeys: [] });
  fc.assert(
    fc.property(params, fc.option(fc.integer({ min: 0, max: 30_000 })), (asked, firstDay) => {
      const { from, to } = chooseRange(asked, today, firstDay).range;
      return from >= 0 && from <= to && to <= today && to - from < MAX_RANGE_DAYS;
    }),
  );
});

test.each([
  ['2024-03-04', '2024-03-10', -1, '2024-02-26 2024-03-03'],
  ['2024-03-04', '2024-03-10', 1, null],
  ['2024-03-01', '2024-03-10', -1, '2024-02-01 2024-02-29'],
  ['2024-02-01', '2024-02-29', 1, '2024-03-01 2024-03-10'],
  ['2024-03-01', '2024-03-01', -1, '2024-02-29 2024-02-29'],
])('from %s to %s, a step of %i is %s', (from, to, direction, next) => {
  expect(written(stepRange(chooseRange({ from, to }, today, null), direction))).toBe(next);
});

test.each([
  [{ range: 'month' }, '2024-02-01 2024-02-07', '2024-02-01 2024-02-29'],
  [{ range: 'lastMonth' }, '2024-01-01 2024-01-31', '2024-01-01 2024-01-31'],
  [{ range: 'year' }, '2023-01-01 2023-03-07', '2023-01-01 2023-12-31'],
  [{ from: '2024-01-01' }, '2023-01-01 2023-03-07', '2023-01-01 2023-12-31'],
  [{ range: '12m' }, '2022-04-01 2023-03-07', '2022-04-01 2023-03-31'],
  [{ from: '2023-04-01', to: '2023-06-30' }, '2023-01-01 2023-03-31', '2023-01-01 2023-03-31'],
  // These seven days begin on the first, by chance.
  [{ range: '7d' }, '2024-02-23 2024-02-29', '2024-02-23 2024-02-29'],
])('on 7 March, %o is compared with %s and steps back to %s', (params, compared, stepped) => {
  const choice = chooseRange(params, parseDay('2024-03-07'), null);
  expect(written(previousRange(choice.range, choice.monthsBack))).toBe(compared);
  expect(written(stepRange(choice, -1))).toBe(stepped);
});
