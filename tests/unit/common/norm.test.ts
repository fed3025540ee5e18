import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { farFromNorm, median } from '@/lib/common/norm';

const steady = (level: number, days = 28) => Array.from({ length: days }, (_, day) => level + (day % 5) - 2);

describe('farFromNorm', () => {
  it('finds a rise and a drop, with the norm', () => {
    expect(farFromNorm(300, steady(100))).toEqual({ direction: 'up', value: 300, norm: 100 });
    expect(farFromNorm(0, steady(100))).toEqual({ direction: 'down', value: 0, norm: 100 });
  });

  it.each([
    ['a tenth more on a large steady count', 11_000, steady(10_000)],
    ['three times a tiny count', 9, steady(3)],
    ['six days of history', 1_000, steady(100, 6)],
    ['a history that is mostly unknown', 1_000, [...steady(100, 5), ...Array(23).fill(null)]],
    ['a count that swings widely anyway', 400, Array.from({ length: 28 }, (_, day) => 20 + ((day * 97) % 380))],
  ])('passes over %s', (_, value, before) => {
    expect(farFromNorm(value, before)).toBeNull();
  });

  it('expects a quiet weekend where every weekend is quiet, but not a quiet Wednesday', () => {
    const fromMonday = Array.from({ length: 33 }, (_, day) => (day % 7 >= 5 ? 300 : 1_000));
    expect(farFromNorm(310, fromMonday)).toBeNull();
    expect(farFromNorm(310, fromMonday.slice(0, 30))?.direction).toBe('down');
  });

  it('is not thrown by an earlier spike', () => {
    expect(farFromNorm(100, [...steady(100), 9_000])).toBeNull();
    expect(farFromNorm(400, [...steady(100), 9_000])?.direction).toBe('up');
  });

  it('reports a lasting change for three days, and a further one again', () => {
    expect(farFromNorm(500, [...steady(100), 500, 500])?.direction).toBe('up');
    expect(farFromNorm(500, [...steady(100), 500, 500, 500])).toBeNull();
    expect(farFromNorm(2_000, [...steady(100), 500, 500, 500])?.direction).toBe('up');
  });

  it('never flags the median itself', () => {
    const histories = fc.array(fc.nat(1e6), { maxLength: 28 });
    fc.assert(fc.property(histories, (before) => farFromNorm(median(before), before) === null));
  });
});
