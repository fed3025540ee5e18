import { expect, test } from 'vitest';
import { checkOrigin } from '@/lib/sites/intake/origin';

const site = {
  domain: 'example.com',
  aliases: ['www.example.org', 'xn--fiqs8s.example', '[::1]', '*.wiki.example', 'en-us.my-app.example'],
};

test.each([
  ['https://example.com', undefined],
  ['http://www.example.com:8080', undefined],
  ['https://EXAMPLE.com.', undefined],
  ['https://example.org', undefined],
  ['https://xn--fiqs8s.example', undefined],
  ['http://[::1]:4000', undefined],
  ['https://a.wiki.example', undefined],
  ['https://www.a.b.wiki.example:8443', undefined],
  ['https://wiki.example', undefined],
  ['https://notwiki.example', 'foreign_origin'],
  ['https://a.wiki.example.org', 'foreign_origin'],
  ['https://*.wiki.example', 'no_origin'],
  ['https://example-com.translate.goog', undefined],
  ['https://www-example-com.translate.goog', undefined],
  ['https://a--b-wiki-example.translate.goog', undefined],
  ['https://0-fiqs8s-example.translate.goog', undefined],
  ['https://1-en--us-my--app-example.translate.goog', undefined],
  ['https://example--com.translate.goog', 'foreign_origin'],
  ['https://1-example-com.translate.goog', 'foreign_origin'],
  ['https://example-com.translate.goog.example', 'foreign_origin'],
  ['ionic://example.com', undefined],
  ['capacitor://localhost', 'foreign_origin'],
  ['file://example.com', 'no_origin'],
  ['https://blog.example.com', 'foreign_origin'],
  ['https://notexample.com', 'foreign_origin'],
  ['https://example.com.evil.example', 'foreign_origin'],
  ['http://localhost:4000', 'foreign_origin'],
  ['https://example.com@evil.example', 'no_origin'],
  ['https://example.com/path', 'no_origin'],
  ['chrome-extension://example.com', 'no_origin'],
  [`https://${'a'.repeat(300)}`, 'no_origin'],
  ['null', 'no_origin'],
  [undefined, 'no_origin'],
])('%s: %s', (origin, reason) => {
  expect(checkOrigin(site, origin)?.reason).toBe(reason);
});

test('localhost counts where it is the domain', () => {
  expect(checkOrigin({ domain: 'localhost', aliases: [] }, 'http://localhost:4000')).toBeUndefined();
});
