import { getAllCountries } from 'countries-and-timezones';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import map from '@/components/sites/labels/generated/world-map.json';
import { isRefusal } from '@/lib/common/refusal';
import { MAX_VALUE_LENGTH } from '@/lib/sites/intake/label-fields';
import { readLabelReport } from '@/lib/sites/intake/label-report';
import { countryOf } from '@/lib/sites/model/country';
import { AUTO_EVENTS, LABELS } from '@/lib/sites/model/site';

const allOn = { labels: [...LABELS], autoEvents: [...AUTO_EVENTS], learnPaths: false, arrivalDays: 7, goalPages: [] };
const read = (body: string, settings = {}) => readLabelReport(Buffer.from(body), { ...allOn, ...settings });

test.each([
  ['referrer\nWWW.Example.org', { name: 'example.org' }],
  ['referrer\nxn--fiqs8s.example', { name: 'xn--fiqs8s.example' }],
  ['referrer\n203.0.113.9', { name: 'IP address' }],
  ['referrer\n[2001:db8::1]', { name: 'IP address' }],
  ['campaign\n 春季  促销 \nnews\u0000letter\n', { name: '春季 促销', source: 'news letter', medium: '' }],
  ['event\ncafe\u0301\u202e\n1', { name: 'café', isConversion: true }],
  [`event\n${'😀'.repeat(150)}\n0`, { name: '😀'.repeat(100), isConversion: false }],
  ['event\noutbound:www.example.org\n1', { name: 'outbound:example.org' }],
  ['event\ndownload:pdf\n1', { name: 'download:pdf' }],
  ['event\ndownload:Invoice for someone.PDF\n1', { name: 'download:pdf' }],
  ['event\ndownload:a long name without a type\n1', { name: 'download:file' }],
])('%j is read as %j', (body, expected) => {
  expect(read(body)).toMatchObject(expected);
});

test('a file’s name is kept where the site’s addresses are public', () => {
  expect(read('event\ndownload:guide.pdf\n1', { learnPaths: true })).toMatchObject({ name: 'download:guide.pdf' });
});

test.each([
  '',
  'page\n/a',
  'referrer',
  'referrer\n',
  'referrer\nexample.org/private/page',
  'referrer\nexample.org:8080',
  'referrer\nexample.org\ncountry\nEurope/Berlin',
  'campaign\n\nnewsletter\nemail',
  'event\nsignup',
  'event\nsignup\n2',
  'event\n \n1',
  'event\noutbound:example.org/private\n1',
])('%j is malformed', (body) => {
  expect(read(body)).toMatchObject({ reason: 'malformed' });
});

test.each([
  ['country\nEurope/Berlin', { labels: ['event'] }],
  ['event\noutbound:example.org\n1', { autoEvents: ['download'] }],
  ['event\ndownload:pdf\n1', { autoEvents: [] }],
])('%j is refused with %j', (body, settings) => {
  expect(read(body, settings)).toMatchObject({ reason: 'turned_off' });
});

test('any body gives a refusal, or short and clean fields with a name', () => {
  const field = fc.oneof(fc.string({ unit: 'binary', maxLength: 150, size: 'max' }), fc.constantFrom('0', '1', ''));
  const text = fc.tuple(fc.constantFrom(...LABELS), fc.array(field, { minLength: 1, maxLength: 3 }));
  const body = fc.oneof(
    fc.uint8Array(),
    text.map((lines) => Buffer.from(lines.flat().join('\n'))),
  );
  fc.assert(
    fc.property(body, (bytes) => {
      const report = readLabelReport(bytes, allOn);
      if (isRefusal(report)) return;
      expect(report.name).not.toBe('');
      for (const value of [report.name, report.source, report.medium]) {
        expect([...value].length).toBeLessThanOrEqual(MAX_VALUE_LENGTH);
        expect(value).not.toMatch(/[\p{Cc}\p{Cs}]/u);
      }
    }),
    { numRuns: 2000 },
  );
});

test.each([
  [undefined, 'Asia/Shanghai', 'CN'],
  [undefined, 'Asia/Calcutta', 'IN'],
  [undefined, 'Asia/Saigon', 'VN'],
  [undefined, 'Europe/Kiev', 'UA'],
  // The time zone database makes these two aliases of Europe/Berlin and Africa/Abidjan.
  [undefined, 'Europe/Oslo', 'NO'],
  [undefined, 'Atlantic/Reykjavik', 'IS'],
  [undefined, 'Europe/Simferopol', 'UA'],
  [undefined, 'UTC', 'ZZ'],
  [undefined, 'Etc/GMT-8', 'ZZ'],
  [undefined, '', 'ZZ'],
  [undefined, 'constructor', 'ZZ'],
  ['fr', 'Asia/Shanghai', 'FR'],
  ['XK', 'Europe/Belgrade', 'XK'],
  ['XX', 'Asia/Tokyo', 'JP'],
  ['T1', 'UTC', 'ZZ'],
])('header %s and zone %j give %s', (header, zone, code) => {
  expect(countryOf(header, zone)).toBe(code);
});

test('every country or region has a place on the map', () => {
  const placed = (code: string) => map.points[code]?.[0] >= 0 && map.points[code][1] <= map.height;
  const inhabited = Object.keys(getAllCountries()).filter((code) => code !== 'AQ');
  expect(inhabited.filter((code) => !placed(code))).toEqual([]);
});
