import { expect, test } from 'vitest';
import { notesByPoint } from '@/components/notes/notes-by-point';

const NOTES = ['2025-02-28', '2025-03-02', '2025-03-02', '2025-03-03'].map((date, index) => ({
  id: String(index),
  date,
  text: '',
}));

test.each([
  ['hours', ['03-01', '03-02', '03-02', '03-03', '03-03'], ['', '12', '', '3', '']],
  ['days', ['03-01', '03-02', '03-03'], ['', '12', '3']],
  ['weeks', ['02-24 03-02', '03-03 03-09'], ['012', '3']],
  ['months', ['02-01 02-28', '03-01 03-02'], ['0', '12']],
])('each note is on one point of a chart by %s', (_interval, periods, expected) => {
  const points = periods.map((period) => {
    const [from = '', to = from] = period.split(' ').map((day) => `2025-${day}`);
    return { dates: { from, to } };
  });
  expect(notesByPoint(points, NOTES).map((notes) => notes.map(({ id }) => id).join(''))).toEqual(expected);
});
