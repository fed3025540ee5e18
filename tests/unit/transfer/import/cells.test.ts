import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { decodeText } from '@/lib/common/decode-text';
import { codeName } from '@/lib/protocol/codes';
import { parseCount } from '@/lib/transfer/import/counts';
import { dateSpans } from '@/lib/transfer/import/date-spans';
import { needsOrder, parseDate } from '@/lib/transfer/import/date-text';
import { browserCode, sourceCode, systemCode } from '@/lib/transfer/import/foreign-names';

const MS_PER_DAY = 86_400_000;

describe('counts', () => {
  it('reads any count as any of these languages writes it', () => {
    const locale = fc.constantFrom('en-US', 'en-IN', 'de-DE', 'de-CH', 'fr-FR', 'ru-RU', 'zh-CN');
    fc.assert(
      fc.property(
        fc.maxSafeNat().map((n) => n % 1e12),
        locale,
        fc.constantFrom(0, 1, 2),
        (count, name, minimumFractionDigits) => {
          expect(parseCount(count.toLocaleString(name, { minimumFractionDigits }), true)).toBe(count);
        },
      ),
    );
  });

  it.each(['abc', '-4', '1.5', '1,23', '12,34,5', '1,234.5', '1.2k', '1.2345e2', '50%', '0x10', '0.123', '#N/A'])(
    'refuses %s',
    (text) => expect(parseCount(text)).toBe('invalid'),
  );

  it('reads an exponent that leaves a whole number', () =>
    expect(['1e+05', '1.234E3'].map((text) => parseCount(text))).toEqual([1e5, 1234]));

  it.each(['', '-', '--', 'N/A'])('takes "%s" for no figure', (text) => expect(parseCount(text)).toBeNull());
});

describe('dates', () => {
  const anyDay = fc.integer({ min: 11_000, max: 30_000 });

  it('reads any day as any of these languages writes it', () => {
    const styles = fc.constantFrom(
      ...(['short', 'medium', 'long', 'full'] as const).flatMap((dateStyle) => [
        { locale: 'en-US', order: 'mdy', dateStyle } as const,
        { locale: 'en-GB', order: 'dmy', dateStyle } as const,
        { locale: 'zh-CN', order: undefined, dateStyle } as const,
      ]),
    );
    fc.assert(
      fc.property(anyDay, styles, (day, { locale, order, dateStyle }) => {
        const text = new Date(day * MS_PER_DAY).toLocaleDateString(locale, { dateStyle, timeZone: 'UTC' });
        expect(parseDate(text, order)?.day, text).toBe(day);
        expect(parseDate(text) === null, text).toBe(needsOrder(text));
      }),
    );
  });

  it('reads any instant under any offset', () => {
    const zone = fc.constantFrom('Z', '+08:00', '-0330', '+00');
    fc.assert(
      fc.property(anyDay, fc.nat(86_399), zone, (day, seconds, suffix) => {
        const text = new Date(day * MS_PER_DAY + seconds * 1000).toISOString().slice(0, 19) + suffix;
        const date = parseDate(text)!;
        expect(date.day * MS_PER_DAY + date.timeMs! - date.offsetMs!).toBe(Date.parse(text.replace(/\+00$/, 'Z')));
      }),
    );
  });

  it.each(['2025-02-29', '2025-13-01', '2025-03', '2025', '8 Foo 2025', '2025-03-08 25:00', 'Total'])(
    'refuses %s',
    (text) => expect(parseDate(text, 'dmy')).toBeNull(),
  );

  it('joins consecutive days', () => {
    expect(dateSpans(['2025-02-28', '2025-03-01', '2025-03-05'])).toEqual([
      { from: '2025-02-28', to: '2025-03-01' },
      { from: '2025-03-05', to: '2025-03-05' },
    ]);
  });
});

describe('text', () => {
  it('is the same wherever its bytes are cut, in any marked encoding and with any line ends', async () => {
    const lines = fc.array(fc.string({ unit: fc.constantFrom(...'a,1你é😀'), minLength: 1 }), { minLength: 1 });
    const style = fc.tuple(fc.constantFrom('utf8', 'utf16le' as const), fc.constantFrom('\n', '\r\n', '\r'));
    const property = fc.asyncProperty(
      lines,
      style,
      fc.integer({ min: 1, max: 9 }),
      async (given, [encoding, end], size) => {
        const bytes = Buffer.from(`\uFEFF${given.join(end)}`, encoding);
        const chunks = async function* () {
          for (let at = 0; at < bytes.length; at += size) yield bytes.subarray(at, at + size);
        };
        let text = '';
        for await (const piece of decodeText(chunks())) text += piece;
        expect(text).toBe(given.join('\n'));
      },
    );
    await fc.assert(property);
  });
});

describe('other counters’ names', () => {
  it.each([
    ['edge-chromium', 'Edge'],
    ['crios', 'Chrome'],
    ['ios-webview', 'Safari'],
    ['Samsung Browser', 'Samsung Internet'],
    ['Mozilla/5.0 (X11; Linux x86_64; rv:135.0) Gecko/20100101 Firefox/135.0', 'Firefox'],
    ['Lynx', 'Other'],
  ])('knows the browser %s', (name, own) => expect(codeName('browser', browserCode(name))).toBe(own));

  it.each([
    ['Mac OS', 'macOS'],
    ['Android OS', 'Android'],
    ['Chrome OS', 'ChromeOS'],
    ['', 'Other'],
  ])('knows the system "%s"', (name, own) => expect(codeName('os', systemCode(name))).toBe(own));

  it.each([
    ['gemini.google.com', 'Google', 'Gemini'],
    ['android-app://org.telegram.messenger', '', 'Telegram'],
    ['www.example.com/a', '', 'Within the site'],
    ['', 'Direct / None', 'Direct'],
    ['', 'constructor', 'Other'],
  ])('knows the source "%s", "%s"', (referrer, label, own) => {
    expect(codeName('source', sourceCode(referrer, label, ['example.com']))).toBe(own);
  });
});
