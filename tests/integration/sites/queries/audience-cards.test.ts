import { afterAll, beforeAll, expect, test } from 'vitest';
import type { Params } from '@/lib/common/view';
import { formatHash, hashPage } from '@/lib/protocol/page';
import { loadSiteDashboard } from '@/lib/sites/dashboard/load-dashboard';
import { openApp, type App } from '@/tests/support/app';
import { browserHeaders, sendReport } from '@/tests/support/reports';
import { addSite, type TestSite } from '@/tests/support/site-traffic';

const POST = hashPage('/post');

let app: App;
let site: TestSite;
beforeAll(async () => {
  app = await openApp();
  site = await addSite(app, { labels: ['referrer'], arrivalDays: 1 });
  await sendReport(app, site, { page: '/post', source: 1 });
  for (const body of [
    'referrer\nforum.example',
    `arrival\nsource=1\nreferrer=forum.example\nlanding=${POST}`,
    `arrival\nsource=1\nreferrer=elsewhere.example\nlanding=${hashPage('/')}`,
  ]) {
    const reply = await app.fetch(`/s/${site.id}/label`, { method: 'POST', headers: browserHeaders(site), body });
    expect(reply.status).toBe(200);
  }
});
afterAll(() => app.close());

const dashboard = (params: Params) =>
  loadSiteDashboard(app.db, app.runtime.clock(), { site, view: { path: '/', params }, canManage: true });

test('a post has its sources, and only the sites that sent its own readers', async () => {
  const { sources } = await dashboard({ page: formatHash(POST), sources: 'campaign' });
  expect(sources).toMatchObject({
    sources: { rows: [{ name: 'Other', views: 1 }] },
    labels: { rows: [{ name: 'forum.example', count: 1 }], trend: null },
  });
});

test('an address that picks a label’s row opens its tab', async () => {
  const [{ key }] = (await dashboard({ sources: 'referrer' })).sources!.labels!.rows;
  const { sources, audience } = await dashboard({ label: 'referrer', value: key });
  expect(sources).toMatchObject({ tab: 'referrer', sources: null, labels: { selected: key } });
  expect(audience?.tab).toBe('device');
});

test.each([
  [{}, ['source', 'referrer', 'campaign'], ['device', 'browser', 'os', 'country']],
  [{ section: '/post' }, ['source'], ['device', 'browser', 'os']],
  [{ sourceGroup: 'other' }, ['source'], undefined],
  [{ device: 'Other' }, undefined, ['device', 'os']],
  [{ browser: 'Other' }, undefined, ['browser']],
])('under %o only what was counted with it is offered', async (filter, sourceTabs, audienceTabs) => {
  const { sources, audience } = await dashboard({ ...filter, audience: 'country' });
  expect([sources?.tabs, audience?.tabs]).toEqual([sourceTabs, audienceTabs]);
});
