import { describe, expect, test } from 'vitest';
import { wordAlert } from '@/lib/alerts/wording';
import { STORE_WARNINGS } from '@/lib/bots/model/shapes';
import { LOCALES } from '@/lib/common/locale';

const site = { kind: 'site', id: 'abc', name: 'example.com', timeZone: 'Asia/Shanghai', simulated: false };
const bot = { kind: 'bot', id: 'helper', name: 'helper', timeZone: 'UTC', simulated: true };
const week = { type: 'weekly', from: '2025-03-10', to: '2025-03-16' };
const siteWeek = {
  views: 12_000,
  previousViews: 10_000,
  visitors: 900,
  visitorsUndecided: 4,
  visitorDays: 1_500,
  topPages: [],
};

const ALERTS = [
  { type: 'test' },
  ...STORE_WARNINGS.map((code) => ({ type: 'redis', code })),
  ...STORE_WARNINGS.map((code) => ({ type: 'ended', of: 'redis', code })),
  ...[site, bot].flatMap((subject) => [
    { type: 'spike', subject, date: '2025-03-10', dayIsOver: false, count: 900, norm: 100 },
    { type: 'drop', subject, date: '2025-03-10', dayIsOver: true, count: 9, norm: 100 },
    { type: 'silence', subject, since: '2025-03-10T16:00:00Z', hours: 1 },
    { type: 'ended', of: 'silence', subject, since: '2025-03-10T16:00:00Z' },
    ...['spike', 'drop'].flatMap((of) =>
      [true, false].map((isNewLevel) => ({
        type: 'ended',
        of,
        subject,
        date: '2025-03-10',
        count: 9,
        norm: 9,
        isNewLevel,
      })),
    ),
  ]),
  ...['replaced', 'other'].map((wrongKey) => ({
    type: 'silence',
    subject: bot,
    since: '2025-03-10T16:00:00Z',
    hours: 1,
    wrongKey,
  })),
  { ...week, subject: site, figures: siteWeek },
  { ...week, subject: bot, figures: { events: 5, previousEvents: 0, users: null, usersMargin: null } },
  { ...week, subject: bot, figures: { events: 5, previousEvents: 5, users: 3, usersMargin: 1 } },
];

describe.each(LOCALES)('in %s', (locale) => {
  test('every kind of alert has its words', async () => {
    for (const alert of ALERTS) {
      const { title, body } = await wordAlert(alert, locale);
      expect(`${title} ${body}`).not.toMatch(/message\.\w|[{}]|undefined|NaN/);
      expect(/\p{Script=Han}/u.test(title)).toBe(locale === 'zh-CN');
    }
  });

  test('the longest paths stay text and leave room in a Telegram message', async () => {
    const topPages = Array(5).fill({ hash: '00000000', path: `/<b>{x}${'😀'.repeat(2000)}`, views: 1 });
    const { body } = await wordAlert({ ...week, subject: site, figures: { ...siteWeek, topPages } }, locale);
    expect(body).toContain('/<b>{x}😀');
    expect(body.length).toBeLessThan(3000);
  });
});

test('a summary gives undecided visitors, and never calls a sum of days visitors', async () => {
  const bodyOf = async (figures) => (await wordAlert({ ...week, subject: site, figures }, 'en')).body;
  expect(await bodyOf(siteWeek)).toContain('Views: 12,000 (up 20% from 10,000)\nVisitors: ≈900 (and up to 4 more)');
  expect(await bodyOf({ ...siteWeek, visitors: null })).toMatch(/10,000\)\nVisitor-days/);
});

test('times are on the subject’s clock, and simulated data is called so', async () => {
  const alert = { type: 'silence', since: '2025-03-10T16:00:00Z', hours: 30 };
  expect((await wordAlert({ ...alert, subject: site }, 'en')).body).toContain('2025-03-11 00:00 (Asia/Shanghai)');
  expect((await wordAlert({ ...alert, subject: bot }, 'en')).title).toBe('helper (simulated) has gone silent');
});

test('a message links to its dashboard, under the path of FOOTFALL_URL', async () => {
  const alert = { type: 'silence', since: '2025-03-10T16:00:00Z', hours: 30, subject: bot };
  const { body } = await wordAlert(alert, 'en', 'https://example.com/stats');
  expect(body.split('\n').at(-1)).toBe(`https://example.com/stats/bots/${bot.id}`);
});
