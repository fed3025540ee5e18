import { expect, test } from 'vitest';
import { campaignLink, landingUrl } from '@/components/sites/links/campaign-link';

const site = { domain: 'example.com', aliases: ['localhost'], origin: 'https://example.com' };
const tags = { utm_campaign: ' a&b 春 ', utm_source: '', utm_medium: '' };
const TAG = 'utm_campaign=a%26b+%E6%98%A5';

test.each([
  ['', `https://example.com/?${TAG}`],
  ['pricing', `https://example.com/pricing?${TAG}`],
  ['about.html', `https://example.com/about.html?${TAG}`],
  [' www.example.com/a/ ', `https://www.example.com/a/?${TAG}`],
  ['localhost:4000/a', `https://localhost:4000/a?${TAG}`],
  ['other.example:8443/a', `https://other.example:8443/a?${TAG}`],
  ['/a?q=x%20y&flag#part', `https://example.com/a?q=x%20y&flag&${TAG}#part`],
  ['/#/guide?id=1', `https://example.com/?${TAG}#/guide?id=1`],
  ['http://example.com/?utm_campaign=old&utm_source=kept', `http://example.com/?utm_source=kept&${TAG}`],
])('the link to %j is %s', (address, link) => {
  expect(campaignLink(landingUrl(address, site)!, tags)).toBe(link);
});

test.each(['javascript:alert(1)', 'mailto:a@example.com', 'https://', 'http://a b'])('%s is no page', (address) => {
  expect(landingUrl(address, site)).toBeNull();
});
