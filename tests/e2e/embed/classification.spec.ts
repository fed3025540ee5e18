import { codeName } from '@/lib/protocol/codes';
import { expect, test } from '@/tests/support/embed';
import { SOFTWARE_CASES, SOURCE_CASES } from '@/tests/support/classification-cases';

test('the browser classifies referrers, and they do not leave it', async ({ page, addSite }) => {
  const site = await addSite();
  // Playwright cannot set a referrer such as an app's.
  await page.addInitScript(
    `Object.defineProperty(document, 'referrer', { get: () => new URLSearchParams(location.search).get('app') ?? Reflect.get(Document.prototype, 'referrer', document) })`,
  );
  for (const [index, [referrer, query, name]] of SOURCE_CASES.entries()) {
    const isApp = referrer.startsWith('android-app:');
    const path = `/${index}?${isApp ? `app=${referrer}` : query}`;
    const { source } = await site.visit(page, path, (!isApp && referrer) || undefined);
    expect(codeName('source', source), `${referrer} ${query}`).toBe(name);
  }
  expect(new Set(site.requests.slice(1).map(({ url }) => url.split('/').at(-1)))).toEqual(new Set(['hit']));
});

test('the browser classifies itself and its system', async ({ page, context, addSite }) => {
  const site = await addSite();
  const devtools = await context.newCDPSession(page);
  for (const [userAgent, touchPoints, ...names] of SOFTWARE_CASES) {
    await devtools.send('Emulation.setUserAgentOverride', { userAgent });
    await devtools.send('Emulation.setTouchEmulationEnabled', {
      enabled: touchPoints > 0,
      maxTouchPoints: touchPoints || 1,
    });
    const { browser, os } = await site.visit(page);
    expect([codeName('browser', browser), codeName('os', os)], userAgent).toEqual(names);
  }
});
