import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { createOwner, expect, signIn, test } from '@/tests/support/e2e';
import { startServer } from '@/tests/support/server';

test('a page gets 503 where its store fails and 500 where it has a bug, and says that it failed', async ({ page }) => {
  const server = await startServer();
  const database = new Sqlite(join(server.dataDir, 'footfall.db'), { timeout: 60_000 });
  try {
    await createOwner(server);
    await signIn(page.context(), server);
    const [healthy, broken] = [
      await server.api.post('/sites', { domain: 'example.com' }),
      await server.api.post('/sites', { domain: 'example.org' }),
    ];
    database.prepare(`UPDATE "Site" SET "aliases" = 'not JSON' WHERE "id" = ?`).run(broken.id);
    database.exec('ALTER TABLE "SiteDay" RENAME TO "Elsewhere"');
    const answers = [
      { url: `${server.url}/sites/${healthy.id}`, status: 503, retryAfter: '5' },
      { url: `${server.url}/sites/${broken.id}`, status: 500, retryAfter: undefined },
    ];

    for (const { url, status, retryAfter } of answers) {
      const reply = (await page.goto(url))!;
      expect([reply.status(), reply.headers()['retry-after']]).toEqual([status, retryAfter]);
      expect(Object.keys(reply.headers()).join()).not.toContain('x-footfall');
      await expect(page.getByText('This page could not be loaded')).toBeVisible();
    }
    // One page's outage must not hide another's bug.
    const atOnce = [...answers, ...answers, ...answers];
    const replies = await Promise.all(atOnce.map(({ url }) => page.request.get(url)));
    expect(replies.map((reply) => reply.status())).toEqual(atOnce.map(({ status }) => status));

    await server.waitForOutput(/no such table: SiteDay.*"route":"\/sites\/\[siteId\]".*"A store failed"/);
    await server.waitForOutput(/"level":"error".*SyntaxError.*"stack":/);
    const lines = server.output().split('\n').filter(Boolean);
    // The three that are not JSON give the address and the owner's link.
    expect(lines.filter((line) => !line.startsWith('{"level":'))).toHaveLength(3);
    expect(server.output()).not.toContain('retryAfterSeconds');
  } finally {
    database.close();
    await server.close();
  }
});
