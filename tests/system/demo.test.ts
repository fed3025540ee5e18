import { existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { freePort } from '@/scripts/services';
import { startServer } from '@/tests/support/server';

test('the demo serves a simulated year, with ways in that work, and leaves the configured stores alone', async () => {
  const nothingListens = `127.0.0.1:${await freePort()}`;
  const env = { DATABASE_URL: `postgresql://${nothingListens}/mine`, REDIS_URL: `redis://${nothingListens}` };
  const server = await startServer({ args: ['demo'], env });
  try {
    await server.waitForOutput(/Password: \w+/);
    const printed = (name: string) => new RegExp(`${name}: +(\\S+)`).exec(server.output())![1]!;

    const [site] = (await server.api.get('/sites')).rows;
    expect(site.simulated).toBe(true);
    const { firstDate } = await server.api.get(`/sites/${site.id}/status`);
    const { days } = await server.api.get(`/sites/${site.id}/stats?from=${firstDate}`);
    expect(days.filter(({ visitors }: { visitors: number }) => visitors > 50).length).toBeGreaterThan(365);

    const read = (path: string) => server.api.get(`/sites/${site.id}/${path}`);
    const lists = ['sections', 'breakdown/device', 'notes', 'vitals/pages'];
    for (const by of ['source', 'referrer', 'campaign', 'landing']) lists.push(`conversions?event=purchase&by=${by}`);
    for (const list of lists) expect((await read(list)).rows, list).not.toEqual([]);
    expect((await read('pages')).rows[0]).toMatchObject({ title: expect.any(String), reading: expect.any(Object) });
    expect((await read('stats')).reading.readShare).toBeGreaterThan(0);
    expect(site.fetchTitles).toBe(false);

    for (const link of ['Blog', 'Bot']) expect(await (await fetch(printed(link))).text()).toContain('Simulated data');
    await server.api.post('/auth/sign-in', { email: printed('Email'), password: printed('Password') });
    expect(existsSync(server.dataDir)).toBe(false);
  } finally {
    await server.close();
  }
});
