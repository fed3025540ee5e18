import { expect, onTestFinished, test } from 'vitest';
import { migrations } from '@/lib/db/generated/migrations';
import { DATABASES, openApp } from '@/tests/support/app';
import { addBot, HOUR, NOW } from '@/tests/support/bots';

test.each(DATABASES)('on %s, the upgrade takes bots that were deleted earlier out of tokens', async (database) => {
  const app = await openApp({ database });
  onTestFinished(() => app.close());
  const site = { kind: 'site', id: (await app.api.post('/sites', { domain: 'example.com' })).id };
  const [kept, gone, again] = ['kept', 'gone', 'again'].map((id) => ({ kind: 'bot', id }));
  for (const { id } of [kept, gone, again]) await addBot(app, { id });
  for (const resources of [[site, kept, gone, again], [gone], null]) {
    await app.api.post('/tokens', { name: String(resources?.length), resources });
  }
  await app.api.post('/invitations', { role: 'viewer', resources: [kept, again] });
  // As the first release deleted them.
  await app.db.transaction((sql) => sql.run(`DELETE FROM "Bot" WHERE "id" <> 'kept'`, []));
  app.setTime(NOW + HOUR);
  await addBot(app, { id: 'again' });

  const script = migrations.find(({ name }) => name.startsWith('0005'))![database];
  await app.db.transaction((sql) => sql.script(script.slice(script.indexOf('UPDATE "ApiToken"'))));
  const tokens = (await app.api.get('/tokens')).rows.map(({ name, resources }) => [name, resources]);
  expect(Object.fromEntries(tokens)).toEqual({ 4: [site, kept], 1: [], undefined: null });
  expect((await app.api.get('/invitations')).rows).toMatchObject([{ resources: [kept] }]);
});
