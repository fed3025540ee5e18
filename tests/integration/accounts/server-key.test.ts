import { mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { makeSignature } from 'better-auth/crypto';
import { describe, expect, onTestFinished, test } from 'vitest';
import { deriveKey } from '@/lib/common/keys';
import { prepareSecrets } from '@/lib/server/prepare-secrets';
import { restoreInstance } from '@/lib/server/restore-instance';
import { readSettings } from '@/lib/server/settings';
import { backUp } from '@/lib/transfer/backup/back-up';
import { StoredFile, withFile } from '@/lib/transfer/files/stored-file';
import { browserClient, signUp } from '@/tests/support/accounts';
import { databaseEnv, DATABASES, hasPostgresql, openApp, type App } from '@/tests/support/app';
import { BOT_TOKEN, MAIL_PASSWORD, startHttpReceiver, startMailReceiver } from '@/tests/support/receivers';

const HLL_SECRET = 'known to a bot’s host';
const NEW_SECRET = { HLL_SECRET: 'a new one', FOOTFALL_CONFIRM_NEW_SECRET: 'true' };

function newFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'footfall-key-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

async function start(env: object) {
  const app = await openApp({ env: { HLL_SECRET, FOOTFALL_ALLOW_PRIVATE_FETCH: 'true', ...env } });
  onTestFinished(() => app.close());
  await prepareSecrets(app.runtime);
  return app;
}

/** An instance with a session, a share link and a destination, and a way to see which of them work on another. */
async function startInUse(database: string) {
  const env = { ...(await databaseEnv(database)), FOOTFALL_DATA_DIR: newFolder() };
  const [app, receiver] = [await start(env), await startHttpReceiver()];
  onTestFinished(receiver.close);
  const { cookie } = await signUp(app, 'owner', 'owner@example.com');
  const shares = `/sites/${(await app.api.post('/sites', { domain: 'example.com' })).id}/shares`;
  const share = await app.api.post(shares);
  const { id } = await app.api.post('/alerts/destinations', { name: 'Chat', target: receiver.telegram });
  const destination = `/alerts/destinations/${id}`;
  const whatWorksOn = async (other: App) => ({
    session: (await browserClient(other, cookie).send('GET', '/sites')).status === 200,
    shareIsShown: (await other.api.get(shares)).rows[0].url === share.url,
    alerts: (await other.api.send('POST', `${destination}/test`)).status === 200,
  });
  return { app, env, cookie, share, receiver, destination, whatWorksOn };
}

const ALL = { session: true, shareIsShown: true, alerts: true };
const keyRows = (app: App) => app.db.query(`SELECT "name" FROM "Setting" WHERE "name" LIKE 'serverKey%'`);

describe.each(DATABASES)('on %s', (database) => {
  test('HLL_SECRET gives neither a session’s signature nor a share link', async () => {
    const { app, cookie, share } = await startInUse(database);
    const [, name, token] = /^([^=]+)=(\w+)\./.exec(cookie)!;
    const signedWith = async (key: string) => {
      const value = encodeURIComponent(`${token}.${await makeSignature(token, key)}`);
      return (await browserClient(app, `${name}=${value}`).send('GET', '/sites')).status;
    };
    expect(await signedWith(deriveKey(await app.runtime.serverKey(), 'sessions'))).toBe(200);
    expect(await signedWith(deriveKey(HLL_SECRET, 'sessions'))).toBe(401);
    expect(share.url).not.toContain(deriveKey(HLL_SECRET, `share ${share.id}`).slice(0, 32));
  });

  test('the database shows neither the key nor any credential', async () => {
    const { app, receiver } = await startInUse(database);
    const mail = await startMailReceiver();
    onTestFinished(mail.close);
    const { secret } = await app.api.post('/alerts/destinations', { name: 'Hook', target: receiver.webhook });
    const { id } = await app.api.post('/alerts/destinations', { name: 'Mail', target: receiver.webhook });
    await app.api.patch(`/alerts/destinations/${id}`, { target: mail.target });
    const stored = JSON.stringify([
      await app.db.query('SELECT * FROM "AlertDestination"'),
      await app.db.query('SELECT * FROM "Setting"'),
    ]);
    for (const text of [BOT_TOKEN, MAIL_PASSWORD, secret, 'secret-path', await app.runtime.serverKey()]) {
      expect(stored).not.toContain(text);
    }
    expect(statSync(join(app.env.FOOTFALL_DATA_DIR, 'server-key')).mode & 0o077).toBe(0);
  });

  test('all goes on under a new HLL_SECRET, and the old one no longer opens the key', async () => {
    const { app, env, whatWorksOn } = await startInUse(database);
    const before = await keyRows(app);
    const changed = await start({ ...env, ...NEW_SECRET });
    expect(await whatWorksOn(changed)).toEqual(ALL);
    expect(await keyRows(changed)).toHaveLength(1);
    expect(await keyRows(changed)).not.toEqual(before);
  });

  test('without the folder’s copy a new HLL_SECRET is told what it cannot read, and the old one still can', async () => {
    const { env, destination, whatWorksOn } = await startInUse(database);
    rmSync(join(env.FOOTFALL_DATA_DIR, 'server-key'));
    const changed = await start({ ...env, ...NEW_SECRET });
    expect(changed.logged).toMatchObject([{ destinations: ['Chat'] }]);
    expect(await whatWorksOn(changed)).toEqual({ session: false, shareIsShown: false, alerts: false });
    expect((await changed.api.send('POST', `${destination}/test`)).body.error.message).toContain('enter them again');
    expect(await whatWorksOn(await start({ ...env, ...NEW_SECRET, HLL_SECRET }))).toEqual(ALL);
  });

  test('a backup carries all of it, also to another HLL_SECRET', async () => {
    const { app, whatWorksOn } = await startInUse(database);
    const path = join(newFolder(), 'backup');
    await backUp(app.runtime, HLL_SECRET, path);
    const env = { ...(await databaseEnv(database)), FOOTFALL_DATA_DIR: newFolder(), ...NEW_SECRET };
    await withFile(StoredFile.open(path), (file) => restoreInstance(readSettings(env), file));
    rmSync(join(env.FOOTFALL_DATA_DIR, 'server-key'));
    expect(await whatWorksOn(await start(env))).toEqual(ALL);
  });

  test('a mistyped HLL_SECRET stores nothing', async () => {
    const { app, env } = await startInUse(database);
    const copy = () => readFileSync(join(env.FOOTFALL_DATA_DIR, 'server-key'), 'utf8');
    const before = [await keyRows(app), copy()];
    await expect(start({ ...env, HLL_SECRET: 'mistyped' })).rejects.toThrow('HLL_SECRET is not the one');
    expect([await keyRows(app), copy()]).toEqual(before);
  });
});

test.skipIf(!hasPostgresql)('another instance needs only HLL_SECRET, and no folder', async () => {
  const { env, whatWorksOn } = await startInUse('postgresql');
  const notAFolder = join(newFolder(), 'file');
  writeFileSync(notAFolder, '');
  expect(await whatWorksOn(await start({ ...env, FOOTFALL_DATA_DIR: join(notAFolder, 'data') }))).toEqual(ALL);
});
