import { describe, expect, it } from 'vitest';
import { findUnusualDays, type DaySignals } from '@/lib/bots/queries/unusual-days';
import { formatDay } from '@/lib/common/calendar';

const channels = (events: Record<string, number>) => new Map(Object.entries(events));
const ordinary = (index: number): DaySignals => ({
  date: formatDay(20_000 + index),
  users: 200 + (index % 5) * 4 - 8,
  events: 1_000 + (index % 5) * 20 - 40,
  duplicates: 2,
  errors: 0,
  writeErrors: 0,
  wrongKeys: 0,
  oldKey: false,
  allRefused: false,
  blocks: 3,
  channels: channels({ site: 20, forum: 120 }),
  gap: false,
  secretChanged: false,
  unfinished: false,
});
const month = Array.from({ length: 30 }, (_, index) => ordinary(index));
const judge = (changes: Partial<DaySignals>) => findUnusualDays([...month, { ...ordinary(30), ...changes }]);

describe('findUnusualDays', () => {
  it('leaves ordinary days alone', () => {
    expect(judge({})).toEqual([]);
    expect(judge({ writeErrors: 181, wrongKeys: 500 })).toEqual([]);
  });

  it('gives the figures behind a flag and its causes', () => {
    expect(judge({ users: 800, events: 1_600, channels: channels({ site: 20, forum: 120, ads: 600 }) })).toEqual([
      {
        date: formatDay(20_030),
        departures: [
          { signal: 'users', direction: 'up', value: 800, norm: 200 },
          { signal: 'events', direction: 'up', value: 1_600, norm: 1_000 },
        ],
        causes: [
          { code: 'one_channel', channel: 'ads', value: 600, norm: 0 },
          { code: 'few_events_per_user', value: 2, norm: 5 },
        ],
      },
    ]);
  });

  it.each([
    ['a channel that dried up', { users: 90, events: 450, channels: channels({ site: 20 }) }, ['one_channel']],
    ['a storm of retries', { duplicates: 900 }, ['retries']],
    ['a changed secret', { users: 340, secretChanged: true }, ['changed_secret', 'few_events_per_user']],
    ['a loop', { events: 9_000 }, ['many_events_per_user']],
    ['lost data', { users: 60, events: 300, gap: true }, ['lost_data']],
    ['a full queue', { users: 60, events: 300, errors: 700 }, ['errors']],
    ['an outage that a sender did not retry', { users: 60, events: 300, writeErrors: 700 }, ['store_down']],
    ['a mistyped key', { users: 60, events: 300, wrongKeys: 700 }, ['wrong_key']],
    ['a fall beside a stranger’s wrong key', { users: 60, events: 300, wrongKeys: 3 }, []],
    ['a day of wrong keys', { users: 0, events: 0, wrongKeys: 3, allRefused: true }, ['wrong_key']],
    ['a bot that stopped', { users: 0, events: 0, channels: channels({}) }, ['silence']],
    ['a mailing people disliked', { blocks: 80 }, ['blocks']],
    ['a rise with nothing to explain it', { users: 600, events: 3_000 }, []],
    [
      'a rise spread over channels',
      { users: 600, events: 3_000, channels: channels({ site: 150, forum: 250, ads: 130 }) },
      [],
    ],
  ])('reads %s', (_, changes, causes) => {
    expect(judge(changes).map((day) => day.causes.map(({ code }) => code))).toEqual([causes]);
  });

  it('flags an unfinished day only for a rise', () => {
    expect(judge({ users: 10, events: 40, unfinished: true })).toEqual([]);
    expect(judge({ users: 900, events: 4_500, unfinished: true })).toHaveLength(1);
  });

  it('does not take the days before the first event for a norm', () => {
    const empty = month.map((day) => ({ ...day, users: 0, events: 0 }));
    expect(findUnusualDays([...empty, ...month])).toEqual([]);
    expect(findUnusualDays(empty)).toEqual([]);
  });

  const daysWith = (users: number[]) =>
    users.map((count, index) => ({ ...ordinary(index), users: count, events: 4 * count, channels: channels({}) }));
  const times = (length: number, count: number) => Array<number>(length).fill(count);

  it.each([
    ['one test', [1, ...times(9, 0)]],
    ['tries on several days', [1, 2, 0, 1, ...times(8, 0), 1, 0, 0]],
  ])('does not judge the first real days by %s', (_, before) => {
    expect(findUnusualDays(daysWith([...before, ...times(10, 104)]))).toEqual([]);
  });

  it('judges a small bot that is used regularly', () => {
    expect(findUnusualDays(daysWith([...times(10, 2), 104]))).toHaveLength(1);
  });
});
