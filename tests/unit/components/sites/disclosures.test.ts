import { expect, test } from 'vitest';
import { disclosuresOf } from '@/components/sites/privacy/disclosures';
import { PRESETS } from '@/lib/sites/model/presets';
import { SITE_DEFAULTS, type SiteSettings } from '@/lib/sites/model/site';

const GOALS = [{ name: 'signup', path: '/thanks' }];
const MISSING: Partial<SiteSettings> = { labels: ['event'], autoEvents: ['notFound'] };

test.each<[Partial<SiteSettings>, string, string]>([
  [PRESETS.private, '', ''],
  [PRESETS.blog, 'reading referrer arrival', 'arrival'],
  [PRESETS.product, 'reading vitals referrer campaign arrival country event arrivalWithEvents', 'events arrival'],
  [{ goalPages: GOALS }, 'goals', 'events'],
  [{ goalPages: GOALS, arrivalDays: 1 }, 'arrival goals arrivalWithEvents', 'events arrival'],
  [MISSING, 'event notFound', 'events'],
  [{ ...MISSING, learnPaths: true }, 'event brokenPage', 'events'],
  [{ ...MISSING, learnPaths: true, nameBrokenPages: false }, 'event notFound', 'events'],
  [{ ...MISSING, learnPaths: true, labels: [] }, '', ''],
])('the notice of %j tells of sending "%s" and storing "%s"', (settings, sent, stored) => {
  const { labels, storage } = disclosuresOf({ domain: 'example.com', ...SITE_DEFAULTS, ...settings });
  expect(labels.join(' ')).toBe(sent);
  expect(storage.filter((name) => name !== 'visits' && name !== 'optOut').join(' ')).toBe(stored);
});
