import { readFileSync } from 'node:fs';
import { expect, test } from '@/tests/support/e2e';
import { arrive, sendEvent } from '@/tests/support/events';
import { listenLocally } from '@/tests/support/local-server';

test('a sale is traced to its campaign, and a share link shows its amount only when asked to', async ({
  owner,
  server,
}) => {
  const site = await server.api.post('/sites', { domain: 'sales.example', preset: 'product' });
  const after = { source: 'Google', referrer: 'google.com', campaign: 'spring' };
  await arrive(server, site, after);
  await arrive(server, site, after);
  await sendEvent(server, site, 'purchase', { after, amount: 7391.25, currency: 'CHF' });
  for (const isFirst of [true, false]) await sendEvent(server, site, 'signup', { isFirst });

  await owner.goto(`/sites/${site.id}?range=7d`);
  const card = owner.getByRole('region', { name: 'Conversions' });
  await expect(card.getByRole('heading', { name: '“purchase” by source' })).toBeVisible();
  await card.getByRole('link', { name: 'signup' }).click();
  await expect(card.getByRole('row', { name: /^Unknown/ })).toBeVisible();
  await card.getByRole('link', { name: 'purchase' }).click();
  await expect(card.getByRole('heading', { name: '“purchase” by source' })).toBeVisible();
  await card.getByRole('link', { name: 'Campaign', exact: true }).click();
  await expect(card.getByRole('row', { name: /^spring 2 1 1 ≈50% CHF\s7,391\.25$/ })).toBeVisible();

  await owner.goto(`/sites/${site.id}/settings`);
  const form = owner.getByRole('region', { name: 'Share links' });
  await form.getByLabel('Show revenue').check();
  await form.getByRole('button', { name: 'Create link' }).click();
  await expect(form.getByText('Shows revenue')).toBeVisible();
  await expect(form.getByLabel('Show revenue')).not.toBeChecked();
  await server.api.post(`/sites/${site.id}/shares`);

  for (const { url, showRevenue } of (await server.api.get(`/sites/${site.id}/shares`)).rows) {
    // The HTML holds the payload too. The owner's own session changes nothing.
    const html = await (await owner.request.get(`${url}?range=7d&event=purchase&by=campaign`)).text();
    expect(html).toContain('“purchase” by campaign');
    expect(/CHF|7,?391\.25/.test(html)).toBe(showRevenue);
  }
});

test('the samples of a sale, in the guide and beside the switch, count when pasted into a page', async ({
  owner,
  server,
}) => {
  const site = await server.api.post('/sites', { domain: 'localhost', preset: 'product' });
  await owner.goto(`/sites/${site.id}/labels`);
  const samples = {
    '/switch': await owner.locator('#event code').innerText(),
    '/guide': /```html\n(.*?)```/s.exec(readFileSync('docs/conversions.md', 'utf8'))?.[1],
  };
  const website = await listenLocally((request, response) => {
    response.setHeader('content-type', 'text/html; charset=utf-8');
    response.end(
      `<!doctype html><script defer src="${server.url}/s/${site.id}/t.js"></script>${samples[request.url!]}`,
    );
  });
  try {
    for (const path of Object.keys(samples)) await owner.goto(`http://localhost:${website.port}${path}`);
    await expect
      .poll(async () => (await server.api.get(`/sites/${site.id}/breakdown/event`)).rows)
      .toMatchObject([{ name: 'purchase', count: 2, revenue: [{ currency: 'USD', amount: 58.9 }] }]);
  } finally {
    await website.close();
  }
});

test('the card leads to the switch that broken addresses still need, with or without events', async ({
  owner,
  server,
}) => {
  const site = await server.api.post('/sites', { domain: 'missing.example', preset: 'product' });
  await arrive(server, site, { source: 'Google', referrer: 'google.com' });
  await owner.goto(`/sites/${site.id}`);
  const card = owner.getByRole('region', { name: 'Conversions' });
  const turnOn = card.getByRole('link', { name: 'Turn it on' });
  await expect(turnOn).toHaveAttribute('href', /labels#notFound$/);

  await sendEvent(server, site, 'signup');
  await server.api.patch(`/sites/${site.id}`, { learnPaths: false });
  await owner.reload();
  await card.getByRole('link', { name: 'Broken addresses' }).click();
  await expect(turnOn).toHaveAttribute('href', /labels#nameBrokenPages$/);
});

test('a goal whose address has more than its page says which page it counts', async ({ owner, server }) => {
  const site = await server.api.post('/sites', { domain: 'goals.example' });
  await owner.goto(`/sites/${site.id}/labels`, { waitUntil: 'networkidle' });
  await owner.getByRole('button', { name: 'Add a goal' }).click();
  const goal = owner.getByRole('group', { name: 'Goal 1' });
  for (const path of ['/cart?paid=1', '/cart#paid', 'https://pay.example/cart']) {
    await goal.getByLabel('Page address').fill(path);
    await expect(goal).toContainText('every view of /cart on your site');
  }
  for (const path of ['/cart', '/cart?id=7', '/#/cart']) {
    await goal.getByLabel('Page address').fill(path);
    await expect(goal).not.toContainText('every view');
  }
});
