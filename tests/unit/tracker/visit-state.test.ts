import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { hashPage } from '@/lib/protocol/page';
import { recordVisit } from '@/lib/tracker/visit-state';

const DAY = 20_000;

function openBrowser(entries = new Map<string, string>()) {
  const storage = {
    getItem: (key: string) => entries.get(key) ?? null,
    setItem: (key: string, value: string) => void entries.set(key, value),
    removeItem: (key: string) => void entries.delete(key),
  };
  const record = (page: string, day = DAY) => recordVisit(() => storage, '', day, hashPage(page));
  const view = (page: string, day = DAY) => {
    const { status, detail } = record(page, day);
    return [status, detail];
  };
  const read = (pages: number) => Array.from({ length: pages }, (_, index) => view(`/${index}`));
  return { entries, storage, record, view, read };
}

describe('what a browser remembers', () => {
  it('gives the four statuses', () => {
    const { view } = openBrowser();
    expect([view('/a'), view('/b'), view('/a'), view('/a', DAY + 3)]).toEqual([
      [1, 0],
      [3, 2],
      [4, 0],
      [2, 3],
    ]);
  });

  it.each([
    [1, [2, 1]],
    [254, [2, 254]],
    [255, [2, 255]],
    [256, [2, 255]],
    [512, [2, 255]],
    [-1, [4, 0]],
    [-2, [2, 0]],
  ])('after %i days reports %j', (days, expected) => {
    const { view } = openBrowser();
    view('/');
    expect(view('/', DAY + days)).toEqual(expected);
  });

  it('counts no visitor twice when the clock goes back a day and on again', () => {
    const { view } = openBrowser();
    expect([view('/a'), view('/b', DAY - 1), view('/b')]).toEqual([
      [1, 0],
      [3, 2],
      [4, 0],
    ]);
  });

  it('adds layer 2 at the eleventh page, leaves the first filter alone, and drops it on a new day', () => {
    const { entries, read, view } = openBrowser();
    const bytes = (key: string) => [...Buffer.from(entries.get(key) ?? '', 'base64')];
    expect(read(10).map(([, detail]) => detail)).toEqual([0, 2, 3, 4, 5, 6, 7, 8, 9, 10]);
    const filter = bytes('1').slice(2);
    expect([filter.length, bytes('2'), bytes('era')]).toEqual([13, [], [DAY >> 8]]);
    expect([view('/x'), view('/y')]).toEqual([
      [3, 11],
      [3, 11],
    ]);
    expect([bytes('1'), bytes('2').length]).toEqual([[DAY % 256, 12, ...filter], 108]);
    read(2_000);
    expect(bytes('1')[1]).toBe(255);
    view('/', DAY + 1);
    expect(entries.has('2')).toBe(false);
  });

  it.each(['1', '2', 'era'].flatMap((key) => ['', '!', 'AAAA'].map((value) => [key, value])))(
    'rebuilds entry %s damaged to "%s"',
    (key, value) => {
      const { entries, read, view } = openBrowser();
      read(12);
      entries.set(key, value);
      expect([view('/0'), view('/0')]).toEqual([
        [2, 0],
        [4, 0],
      ]);
    },
  );

  it('records nothing where storage fills up halfway', () => {
    const { entries, storage, view } = openBrowser();
    const { setItem } = storage;
    storage.setItem = (key, value) => {
      if (entries.size > 0 && !entries.has(key)) throw new Error('Full');
      setItem(key, value);
    };
    expect(view('/')).toEqual([4, 1]);
    storage.setItem = setItem;
    expect(view('/')).toEqual([1, 0]);
  });

  it('undoes a view only while storage is as that view left it', () => {
    const { record, view } = openBrowser();
    record('/a').undo!();
    const { status, undo } = record('/a');
    expect(status).toBe(1);
    view('/b');
    undo!();
    expect(view('/a')).toEqual([4, 0]);
  });

  it('agrees with an exact memory on everything but missed pages', () => {
    const steps = fc.array(fc.tuple(fc.oneof({ arbitrary: fc.constant(0), weight: 30 }, fc.nat(600)), fc.nat(40)), {
      size: 'large',
    });
    fc.assert(
      fc.property(steps, (views) => {
        const { view } = openBrowser();
        const seen = new Set<number>();
        let day = DAY;
        for (const [index, [wait, page]] of views.entries()) {
          const [status, detail] = view(`/${page}`, (day += wait));
          if (wait) seen.clear();
          if (index === 0) expect([status, detail]).toEqual([1, 0]);
          else if (wait) expect([status, detail]).toEqual([2, Math.min(wait, 255)]);
          else expect(seen.has(page) ? [4] : [3, 4]).toContain(status);
          seen.add(page);
        }
      }),
    );
  });
});

/** The browsers' numbers seed their pages and days, so every run is the same. */
describe('the filters, simulated', () => {
  it('miss at most 0.85% of new pages at 10 pages', () => {
    const [browsers, questions] = [4_000, 50];
    let missed = 0;
    for (let browser = 0; browser < browsers; browser++) {
      const { entries, view } = openBrowser();
      const day = DAY + (browser % 400);
      let post = 0;
      const readNext = () => view(`/blog/${browser}/post-${post++}`, day)[0];
      for (let counted = 0; counted < 10;) if (readNext() !== 4) counted++;
      const atTen = entries.get('1')!;
      for (let question = 0; question < questions; question++) {
        if (readNext() === 4) missed++;
        entries.set('1', atTen).delete('2');
      }
    }
    const rate = missed / (browsers * questions);
    console.info(`False positives at 10 pages: ${(rate * 100).toFixed(2)}%`);
    expect(rate).toBeGreaterThan(0.005);
    expect(rate).toBeLessThanOrEqual(0.0085);
  });

  it.each([10, 11, 50, 300])('never count a page twice at %i pages', (pages) => {
    for (let browser = 0; browser < 12_000 / pages; browser++) {
      const { view } = openBrowser();
      const round = () => Array.from({ length: pages }, (_, post) => view(`/${browser}/${post}`, DAY + browser)[0]);
      round();
      expect(new Set(round())).toEqual(new Set([4]));
    }
  });
});
