import { describe, expect, test } from 'vitest';
import { checkConditions } from '@/lib/alerts/check';
import { deliverDue } from '@/lib/alerts/outbox';
import { DAY, HOUR, MINUTE, NOW, openWithAlerts, USUAL } from '@/tests/support/alerts';
import { DATABASES, openApp } from '@/tests/support/app';

const viewsOn = (day: number, count: number) => Array(count).fill(NOW + day * DAY - HOUR);

describe.each(DATABASES)('the end of a condition on %s', (database) => {
  async function silentSite(settings = {}) {
    const alerts = await openWithAlerts(database);
    const site = await alerts.addSite([40]);
    const destination = await alerts.addDestination({ topics: ['silence'], silenceHours: 6, ...settings });
    return { ...alerts, site, path: `/alerts/destinations/${destination.id}` };
  }

  test('a silence ends with one message, however many instances see it', async () => {
    const { app, receiver, site, addViews, roundAt } = await silentSite({ locale: 'zh-CN' });
    expect(await roundAt(NOW + 7 * HOUR)).toMatchObject([{ type: 'silence' }]);
    await addViews(site, [NOW + 8 * HOUR]);
    app.setTime(NOW + 8 * HOUR);
    const second = await openApp({ env: app.env, now: new Date(NOW + 8 * HOUR).toISOString() });
    const runtimes = [app.runtime, second.runtime, app.runtime, second.runtime];
    await Promise.all(runtimes.map(checkConditions));
    await Promise.all(runtimes.map(deliverDue));
    await second.close();
    expect(await roundAt(NOW + 9 * HOUR)).toEqual([]);
    expect(receiver.requests.slice(1).map(({ json }) => json)).toMatchObject([
      { type: 'ended', title: 'example.com 的数据已恢复', data: { of: 'silence', since: '2025-03-12T12:00:00.000Z' } },
    ]);
    expect([...app.logged, ...second.logged]).toEqual([]);
  });

  test('a silence does not end by growing old or by more hours being set, but by a view', async () => {
    const { app, site, path, addViews, roundAt } = await silentSite();
    await roundAt(NOW + 7 * HOUR);
    await app.api.patch(path, { silenceHours: 300 });
    expect([await roundAt(NOW + 8 * HOUR), await roundAt(NOW + 40 * DAY)]).toEqual([[], []]);
    await addViews(site, [NOW + 41 * DAY]);
    expect(await roundAt(NOW + 41 * DAY)).toMatchObject([{ title: 'example.com is being counted again' }]);
  });

  test('an end waits for a beginning that is still being tried', async () => {
    const { receiver, site, addViews, roundAt } = await silentSite();
    receiver.answers.push({ status: 500 });
    await roundAt(NOW + 7 * HOUR);
    await addViews(site, [NOW + 7 * HOUR]);
    expect(await roundAt(NOW + 7 * HOUR + 1000)).toEqual([]);
    expect(await roundAt(NOW + 7 * HOUR + MINUTE)).toMatchObject([{ type: 'silence' }]);
    expect(await roundAt(NOW + 8 * HOUR)).toMatchObject([{ type: 'ended' }]);
  });

  test('a paused destination hears of no end, then or later', async () => {
    const { app, site, path, addViews, roundAt } = await silentSite();
    await roundAt(NOW + 7 * HOUR);
    await app.api.patch(path, { topics: [] });
    await addViews(site, [NOW + 8 * HOUR]);
    expect(await roundAt(NOW + 8 * HOUR)).toEqual([]);
    await app.api.patch(path, { topics: ['silence'] });
    expect(await roundAt(NOW + 9 * HOUR)).toEqual([]);
  });

  test.each([
    ['still holds', true, [{ type: 'ended' }]],
    ['was over already', false, []],
  ])('a condition that an earlier version told of, and that %s', async (_case, holds, expected) => {
    const { app, site, addViews, roundAt } = await silentSite();
    await roundAt(NOW + 7 * HOUR);
    await app.db.prisma.alertMessage.updateMany({ data: { awaitsEnd: null } });
    if (holds) expect(await roundAt(NOW + 8 * HOUR)).toEqual([]);
    await addViews(site, [NOW + 9 * HOUR]);
    expect(await roundAt(NOW + 9 * HOUR)).toMatchObject(expected);
  });

  test('a spike is over after a whole usual day, not on the quiet morning after', async () => {
    const { addSite, addViews, addDestination, roundAt } = await openWithAlerts(database);
    const site = await addSite([...USUAL, 200]);
    await addDestination({ topics: ['spike'] });
    expect(await roundAt(NOW)).toHaveLength(1);
    await addViews(site, viewsOn(1, 41));
    expect(await roundAt(NOW + DAY)).toEqual([]);
    expect(await roundAt(NOW + 2 * DAY)).toMatchObject([
      {
        text: expect.stringMatching(/^example.com: the spike in views is over\n\n41 views on 2025-03-13/),
        data: { of: 'spike', count: 41, norm: 40, isNewLevel: false },
      },
    ]);
    expect(await roundAt(NOW + 3 * DAY)).toEqual([]);
  });

  test.each([
    [40, 'example.com: the drop in views is over'],
    [3, 'example.com: views have stayed low'],
  ])('a drop that is followed by days of %i views', async (count, title) => {
    const { addSite, addViews, addDestination, roundAt } = await openWithAlerts(database);
    const site = await addSite([...USUAL, 3, count]);
    await addDestination({ topics: ['drop'] });
    const titles = [];
    for (let day = 0; day < 7; day++) {
      titles.push(...(await roundAt(NOW + day * DAY)).map((message) => message.title));
      await addViews(site, viewsOn(day + 1, count));
    }
    expect(titles).toEqual(['example.com: a drop in views', title]);
  });
});
