import { Redis } from 'ioredis';
import { findRedis, startRedis } from '@/scripts/services';
import { messageUpdate } from '@/tests/support/bot-libraries';
import { headline, headlineValue, middayZone, openDashboard, rowsOf } from '@/tests/support/dashboard-page';
import { createOwner, expect, signIn, test } from '@/tests/support/e2e';
import { MAX_SCRIPT_BYTES, seriousFindings, watchLoad } from '@/tests/support/page-checks';
import { startServer, type TestServer } from '@/tests/support/server';

/** Five users on each of 12 days, and 60 more from one channel yesterday. */
async function addBusyBot(server: TestServer, id: string) {
  const channelRules = [{ match: 'prefix', payload: 'src_' }];
  const { key } = await server.api.post('/bots', { id, timeZone: middayZone(), channelRules });
  const daysAgo = (days: number) => Math.floor(Date.now() / 1_000) - days * 86_400;
  const updates = Array.from({ length: 60 }, (_, index) => [
    messageUpdate(index, index % 5, daysAgo(Math.floor(index / 5)), '/help'),
    messageUpdate(
      100 + index,
      100 + index,
      daysAgo(1),
      '/start src_a_channel_with_a_name_too_long_for_a_phone_to_show_whole',
    ),
  ]);
  const headers = { authorization: `Bearer ${key}` };
  await server.fetch(`/api/v1/bots/${id}/updates`, { method: 'POST', headers, body: JSON.stringify(updates.flat()) });
}

test.beforeAll(async ({ server }) => {
  const { rows } = await server.api.get('/bots');
  if (!rows.some(({ id }) => id === 'screens')) await addBusyBot(server, 'screens');
});

test('the dashboard flags the flood, within 350 KB of gzipped script and with no other host', async ({
  owner,
  server,
}) => {
  const { scriptBytes, origins, errors } = await watchLoad(owner, '/bots/screens?compare=1');
  await expect(owner.getByRole('figure').first().getByText('Unusual day', { exact: true })).toBeVisible();
  await owner.getByRole('link', { name: 'See why' }).click();
  await expect(owner.getByRole('list', { name: 'Unusual days' })).toContainText(
    /One channel.*had 60 starts, usually 0/,
  );
  console.log(`The bot dashboard loads ${Math.round(scriptBytes / 1000)} KB of gzipped script.`);
  expect(scriptBytes).toBeGreaterThan(0);
  expect(scriptBytes).toBeLessThanOrEqual(MAX_SCRIPT_BYTES);
  expect(origins).toEqual([server.url]);
  expect(errors).toEqual([]);
});

test('saved links to a metric or a rate open it wherever it is', async ({ owner }) => {
  const charts = { 'metric=users7': 'Users of the last 7 days', 'metric=duplicates': 'Duplicates' };
  for (const [query, name] of Object.entries({ ...charts, 'rate=return7': 'Day-7 return' })) {
    await owner.goto(`/bots/screens?${query}`);
    await expect(owner.getByRole('figure', { name, exact: true })).toBeVisible();
  }
});

test('a bot called new has its dashboard like any other', async ({ owner, server }) => {
  await owner.goto('/', { waitUntil: 'networkidle' });
  await owner.getByRole('link', { name: 'Add a bot' }).click();
  await owner.getByLabel('Bot id').fill('new');
  await owner.getByRole('button', { name: 'Add bot' }).click();
  await expect(owner.getByRole('region', { name: 'Its key' })).toBeVisible();
  await owner.goto('/bots/new');
  await expect(owner.getByRole('heading', { level: 1 })).toHaveText('new');
  await server.api.delete('/bots/new');
});

test('a change compares finished days, and only with days that were counted', async ({ owner }) => {
  const change = headline(owner, 'Events').locator('[data-change]');
  await owner.goto('/bots/screens?range=yesterday');
  await expect(change).toContainText('1,200%');
  for (const range of ['today', '7d']) {
    await owner.goto(`/bots/screens?range=${range}`);
    await expect(headlineValue(owner, 'Events')).toBeVisible();
    await expect(change).toHaveCount(0);
  }
});

test('a bot’s card on the home page shows the change in its users', async ({ owner, server }) => {
  const id = 'growing_bot';
  const { key } = await server.api.post('/bots', { id, timeZone: middayZone() });
  const events = Array.from({ length: 65 }, (_, daysAgo) =>
    (daysAgo < 30 ? ['a', 'b', 'c'] : ['a', 'b']).map((user) => ({
      id: `${daysAgo}${user}`,
      user,
      at: Math.floor(Date.now() / 1_000) - daysAgo * 86_400,
    })),
  );
  const headers = { authorization: `Bearer ${key}` };
  await server.fetch(`/api/v1/bots/${id}/events`, { method: 'POST', headers, body: JSON.stringify(events.flat()) });
  await owner.goto(`/?search=${id}`);
  await expect(owner.getByRole('listitem').filter({ hasText: id }).locator('[data-change]')).toContainText('up 50%');
});

for (const [colorScheme, locale] of [
  ['light', 'en-US'],
  ['dark', 'zh-CN'],
] as const) {
  test.describe(`on a phone, ${colorScheme}, ${locale}`, () => {
    test.use({ colorScheme, locale, viewport: { width: 390, height: 664 } });

    test('the chart is on the first screen, nothing scrolls sideways and axe finds nothing serious', async ({
      owner,
    }) => {
      for (const path of [
        '/bots/screens',
        '/bots/screens?tab=diagnosis',
        '/bots/screens/install',
        '/bots/screens/channels',
        '/bots/screens/health',
        '/bots/screens/settings',
        '/new-bot',
      ]) {
        await owner.goto(path);
        if (path === '/bots/screens')
          await expect(owner.getByRole('application').first()).toBeInViewport({ ratio: 0.5 });
        expect.soft(await owner.evaluate(() => document.documentElement.scrollWidth), path).toBe(390);
        expect.soft(await seriousFindings(owner), path).toEqual([]);
      }
    });
  });
}

test('the screens tell of a missing TTL, lost data, a changed secret and a Redis that is down', async ({
  page,
  context,
}) => {
  test.skip(!findRedis(), 'redis-server was not found');
  const service = await startRedis(['--maxmemory-policy', 'allkeys-lru']);
  const redis = new Redis(service.url);
  const server = await startServer({
    env: { REDIS_URL: service.url, HLL_SECRET: 'the first secret, which is long enough' },
  });
  const dashboard = `${server.url}/bots/shop`;
  async function todaysRow() {
    await openDashboard(page, dashboard);
    await page.getByRole('button', { name: /table.*Daily users|Daily users.*table/ }).click();
    return (await rowsOf(page, 'Daily users')).at(-1)!.join();
  }
  try {
    await createOwner(server);
    await signIn(context, server);
    await addBusyBot(server, 'shop');
    await server.api.get('/bots/shop/stats');

    await redis.persist((await redis.keys('tg:uv:{shop}:*'))[0]!);
    await page.goto(`${dashboard}/health`, { waitUntil: 'networkidle' });
    await expect(page.getByText('maxmemory-policy noeviction')).toBeVisible();
    await page.getByRole('button', { name: 'Repair' }).click();
    await expect(page.getByText('1 key repaired.')).toBeVisible();
    await expect(page.getByText('1 key has no TTL')).toBeHidden();

    await redis.flushall();
    expect(await todaysRow()).toMatch(/Some data was lost.*≈5/);
    for (const key of ['Unusual day', 'Some data was lost']) {
      await expect(page.getByRole('figure').first().getByText(key, { exact: true })).toBeVisible();
    }

    await server.stop();
    await server.restart({
      HLL_SECRET: 'the second secret, which is long enough',
      FOOTFALL_CONFIRM_NEW_SECRET: 'true',
    });
    await signIn(context, server);
    expect(await todaysRow()).toContain('The secret changed');

    redis.disconnect();
    await service.stop();
    await page.goto(dashboard);
    await expect(page.getByText('This is the history saved up to')).toBeVisible();
    await expect(headlineValue(page, 'Events')).toHaveText('120');
    await page.goto(`${dashboard}/health`);
    await expect(page.getByText('Redis is not answering. New events get 503')).toBeVisible();
  } finally {
    redis.disconnect();
    await server.close();
    await service.dispose();
  }
});
