import fc from 'fast-check';
import { expect, test } from 'vitest';
import { dayStart, formatDay, isTimeZone, monthOf, monthRange, parseDay, weekStart } from '@/lib/common/calendar';
import { localTime } from '@/lib/common/local-time';
import { dayNumber } from '@/lib/protocol/day';

const hoursIn = (date: string, zone: string) =>
  (dayStart(parseDay(date)! + 1, zone) - dayStart(parseDay(date)!, zone)) / 3_600_000;

test.each([
  ['2024-03-10', 'America/Toronto', 23],
  ['2024-11-03', 'America/Toronto', 25],
  ['2024-09-08', 'America/Santiago', 23],
  ['2024-10-06', 'Australia/Lord_Howe', 23.5],
  ['2024-03-10', 'Asia/Kathmandu', 24],
])('%s in %s has %d hours', (date, zone, hours) => {
  expect(hoursIn(date, zone)).toBe(hours);
});

test('in every zone, a day starts at its first instant and holds its local times', () => {
  const times = fc.integer({ min: Date.UTC(2015, 0), max: Date.UTC(2040, 0) });
  fc.assert(
    fc.property(times, fc.constantFrom(...Intl.supportedValuesOf('timeZone')), (time, zone) => {
      const { day, hoursIntoDay, clockHour } = localTime(time, zone);
      const start = dayStart(day, zone);
      expect([dayNumber(time, zone), dayNumber(start, zone), dayNumber(start - 1, zone)]).toEqual([day, day, day - 1]);
      expect(hoursIntoDay).toBe(Math.floor((time - start) / 3_600_000));
      expect(clockHour).toBe(
        Number(new Date(time).toLocaleString('en-US', { timeZone: zone, hour: 'numeric', hourCycle: 'h23' })),
      );
    }),
  );
});

test('dates, weeks and months agree with the calendar', () => {
  fc.assert(
    fc.property(fc.integer({ min: -1_000, max: 40_000 }), (day) => {
      expect(parseDay(formatDay(day))).toBe(day);
      expect(new Date(formatDay(weekStart(day))).getUTCDay()).toBe(1);
      expect(formatDay(monthRange(monthOf(day)).from)).toBe(`${formatDay(day).slice(0, 8)}01`);
    }),
  );
});

test('what is no date or zone is refused', () => {
  expect(['2025-02-29', '2025-13-01', '2025-1-1', ''].map(parseDay)).toEqual([null, null, null, null]);
  expect(['UTC', 'Asia/Calcutta', 'Mars/Olympus', '+08:00', ''].map(isTimeZone)).toEqual([
    true,
    true,
    false,
    false,
    false,
  ]);
});
