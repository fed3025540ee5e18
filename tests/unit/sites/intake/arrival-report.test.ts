/** The tracker's writers and the server's readers of the same lines, held against each other. */
import fc from 'fast-check';
import { afterEach, expect, test, vi } from 'vitest';
import { MAX_AMOUNT, readMoney } from '@/lib/common/money';
import { isRefusal } from '@/lib/common/refusal';
import { BrowserStorage } from '@/lib/demo/browser-storage';
import { SOURCES } from '@/lib/protocol/codes';
import { cleanValue } from '@/lib/sites/intake/label-fields';
import { MAX_LABEL_BYTES, readLabelReport } from '@/lib/sites/intake/label-report';
import { amountLines } from '@/lib/tracker/labels/amount';
import { arrivalLines, createArrivalMemory } from '@/lib/tracker/labels/arrival-memory';
import { campaignName } from '@/lib/tracker/labels/campaign-name';

const site = { labels: ['event' as const], autoEvents: [], learnPaths: false, arrivalDays: 7, goalPages: [] };
const bodyOf = (lines: string[], name = 'signup') => Buffer.from(['event', name, '1', ...lines].join('\n'));
const anyText = fc.oneof(
  fc.string({ unit: 'binary', maxLength: 150, size: 'max' }),
  fc.constantFrom('a\nb', 'a\u2028b\r'),
);

afterEach(() => vi.restoreAllMocks());

test('any arrival that one page stores and the next one sends is read as it was', () => {
  const arrivals = fc.record({
    day: fc.nat(100_000),
    source: fc.integer({ min: 1, max: SOURCES.length - 1 }),
    landing: fc.nat(2 ** 32 - 1),
    referrer: fc.stringMatching(/^([a-v]{1,20}\.example)?$/),
    campaign: anyText.map((ref) => campaignName(new URLSearchParams({ ref }))),
  });
  fc.assert(
    fc.property(arrivals, ({ day, ...facts }) => {
      const storage = new BrowserStorage();
      createArrivalMemory(() => storage, 'key', 7).note(day, { day, ...facts });
      const recalled = createArrivalMemory(() => storage, 'key', 7).recall(day + 6)!;
      expect(recalled).toEqual({ day, ...facts });
      expect(readLabelReport(bodyOf(arrivalLines(recalled)), site)).toMatchObject({
        // Cutting may split a character, which is then sent as U+FFFD.
        arrival: { ...facts, campaign: cleanValue(Buffer.from(facts.campaign).toString()) },
      });
    }),
    { numRuns: 1000 },
  );
});

test('the tracker warns of exactly those amounts that the server would not keep', () => {
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
  const amounts = fc.oneof(fc.double(), fc.double({ min: 0, max: 2 * MAX_AMOUNT }), fc.constant(MAX_AMOUNT));
  const currencies = fc.oneof(fc.constantFrom('USD', 'jpy', 'KWD'), fc.string({ maxLength: 4 }));
  fc.assert(
    fc.property(amounts, currencies, (amount, currency) => {
      warn.mockClear();
      const money = readMoney(amount, currency);
      const isKept = typeof money === 'object';
      const report = readLabelReport(bodyOf(amountLines('signup', { amount, currency })), site);
      expect(report).toMatchObject({ name: 'signup', money: isKept ? money : undefined });
      expect(warn).toHaveBeenCalledTimes(isKept ? 0 : 1);
    }),
    { numRuns: 2000 },
  );
});

test('any further lines give a refusal, or an event whose facts are in range', () => {
  const names = fc.constantFrom('source', 'referrer', 'campaign', 'landing', 'amount', 'currency', '__proto__');
  const line = fc.tuple(names, fc.oneof(anyText, fc.nat(300), fc.maxSafeInteger())).map((pair) => pair.join('='));
  fc.assert(
    fc.property(fc.array(line, { maxLength: 4 }), (lines) => {
      const report = readLabelReport(bodyOf(['source=3', 'landing=1', 'currency=USD', ...lines]), site);
      if (isRefusal(report)) return;
      const { source = 1, landing = 0, referrer = '', campaign = '' } = report.arrival ?? {};
      expect(source >= 1 && source < SOURCES.length && landing >>> 0 === landing).toBe(true);
      expect(referrer + campaign).not.toMatch(/[\p{Cc}\p{Cs}]/u);
      expect(Number.isSafeInteger(report.money?.minor ?? 0)).toBe(true);
    }),
    { numRuns: 2000 },
  );
});

test('the longest event that the tracker can send fits the limit', () => {
  const longest = '长'.repeat(100);
  const arrival = { day: 0, source: 255, landing: 2 ** 32 - 1, referrer: 'a'.repeat(100), campaign: longest };
  const lines = [
    ...amountLines(longest, { amount: 0.0000012345678901234567, currency: 'USD' }),
    ...arrivalLines(arrival),
  ];
  expect(bodyOf(lines, longest).length).toBeLessThan(MAX_LABEL_BYTES - 150);
});
