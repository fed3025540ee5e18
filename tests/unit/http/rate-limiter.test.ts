import { expect, onTestFinished, test, vi } from 'vitest';
import { createRateLimiter } from '@/lib/http/rate-limiter';
import { RecentMap } from '@/lib/http/recent-map';

test('an address has its allowance for each site, and gets it back a minute after its first report', () => {
  let now = 59_000;
  const take = createRateLimiter(2, () => now);
  expect([take(1, '192.0.2.1'), take(1, '192.0.2.1'), take(1, '192.0.2.1')]).toEqual([0, 0, 60]);
  expect([take(2, '192.0.2.1'), take(1, '192.0.2.2')]).toEqual([0, 0]);
  now += 59_500;
  expect(take(1, '192.0.2.1')).toBe(1);
  now += 500;
  expect(take(1, '192.0.2.1')).toBe(0);
});

test.each([
  ['2001:db8:0:1::1', '2001:db8:0:1:ffff::2', true],
  ['2001:db8:0:1::1', '2001:db8:0:2::1', false],
  ['::ffff:192.0.2.1', '192.0.2.1', true],
  ['::ffff:192.0.2.1', '::ffff:192.0.2.2', false],
  ['fe80::1%eth0', 'fe80::2%eth0', true],
])('%s and %s share an allowance: %s', (first, second, isShared) => {
  const take = createRateLimiter(1, () => 0);
  take(1, first);
  expect(take(1, second) > 0).toBe(isShared);
});

test('0 turns the limit off', () => {
  const take = createRateLimiter(0, () => 0);
  expect([take(1, '192.0.2.1'), take(1, '192.0.2.1')]).toEqual([0, 0]);
});

test('a flood of keys stays within the capacity and keeps the latest', () => {
  const map = new RecentMap<number>(100);
  for (let key = 0; key < 10_000; key++) {
    map.set(String(key), key);
    expect(map.size).toBeLessThanOrEqual(100);
  }
  expect([map.get('0'), map.get('9950')]).toEqual([undefined, 9950]);
});

test('an entry lasts one minute and is gone after two, with no further traffic', () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const map = new RecentMap<boolean>(100);
  map.set('192.0.2.1', true);
  vi.advanceTimersByTime(60_000);
  expect(map.get('192.0.2.1')).toBe(true);
  vi.advanceTimersByTime(60_000);
  expect([map.size, vi.getTimerCount()]).toEqual([0, 0]);
});
