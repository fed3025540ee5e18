import { addSite, middayZone, openDashboard, rowsOf } from '@/tests/support/dashboard-page';
import { expect, test } from '@/tests/support/e2e';
import type { TestServer } from '@/tests/support/server';

const TEXT = 'Launch <b>day</b>';

async function addBot(server: TestServer) {
  const bot = await server.api.post('/bots', { id: `bot_${crypto.randomUUID()}`, timeZone: middayZone() });
  const init = { method: 'POST', headers: { authorization: `Bearer ${bot.key}` }, body: '{"id":"1","user":"1"}' };
  await server.fetch(`/api/v1/bots/${bot.id}/events`, init);
  return bot;
}

for (const kind of ['site', 'bot']) {
  test(`a ${kind}’s note is added, shown on the chart and through a share link, and deleted`, async ({
    owner,
    server,
    browser,
  }) => {
    const { id } = await (kind === 'bot' ? addBot(server) : addSite(server, [{}]));
    const base = `/${kind}s/${id}`;
    await openDashboard(owner, `${base}?range=7d`);
    const chart = owner.getByRole('figure').first();
    const marks = chart.locator('[data-note-mark]');

    await owner.getByRole('button', { name: 'Add a note' }).click();
    await expect(owner.getByRole('dialog')).toContainText('also through a share link');
    await owner.keyboard.type(TEXT);
    await owner.keyboard.press('Enter');
    await expect(owner.getByRole('list', { name: 'Notes' })).toContainText(TEXT);
    await expect(marks).toHaveCount(1);

    await chart.getByRole('application').focus();
    await expect(async () => {
      await owner.keyboard.press('ArrowRight');
      await expect(chart.getByRole('status')).toContainText(TEXT, { timeout: 100 });
    }).toPass({ intervals: [0] });
    await chart.getByRole('button', { name: /^Show as a table/ }).click();
    expect((await rowsOf(owner, (await chart.getAttribute('aria-label'))!)).at(-1)?.[0]).toContain(TEXT);

    for (const query of kind === 'site' ? ['range=today', 'range=90d&interval=week', 'range=90d&interval=month'] : []) {
      await openDashboard(owner, `${base}?${query}`);
      await expect(marks).toHaveCount(1);
    }

    const stranger = await browser.newPage();
    await openDashboard(stranger, `${(await server.api.post(`${base}/shares`, {})).url}?range=7d`);
    await stranger.getByRole('button', { name: '1 note' }).click();
    await expect(stranger.getByRole('list', { name: 'Notes' })).toContainText(TEXT);
    await expect(stranger.getByRole('button', { name: /^(Add a note|Delete)$/ })).toHaveCount(0);
    await stranger.close();

    await openDashboard(owner, `${base}?range=7d`);
    await owner.getByRole('button', { name: '1 note' }).click();
    await owner.getByRole('button', { name: 'Delete', exact: true }).click();
    await owner.getByRole('dialog').getByRole('button', { name: 'Delete' }).click();
    await expect(marks).toHaveCount(0);
  });
}
