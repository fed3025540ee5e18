import { afterEach, beforeEach, describe, expect, test } from 'vitest';
import { resetPassword } from '@/lib/accounts/people';
import { ATTEMPT_LIMITS } from '@/lib/accounts/throttle';
import { browserClient, cookieOf, invite, PASSWORD, signUp, tokenClient } from '@/tests/support/accounts';
import { apiClient } from '@/tests/support/api-client';
import { DATABASES, openApp, type App } from '@/tests/support/app';

describe.each(DATABASES)('%s', (database) => {
  let app: App;
  beforeEach(async () => void (app = await openApp({ database })));
  afterEach(() => app.close());

  const join = (token: string, email: string) =>
    browserClient(app).send('POST', '/auth/join', { token, email, password: PASSWORD });
  const signIn = (email: string, password: string, address?: string) =>
    browserClient(app, '', address).send('POST', '/auth/sign-in', { email, password });
  const addSite = async (domain: string) => ({ kind: 'site', id: (await app.api.post('/sites', { domain })).id });

  test('of set-up links used at once, one creates the owner; a guessed or spent link creates nothing', async () => {
    expect((await join('guessed', 'stranger@example.com')).status).toBe(410);
    const links = [await invite(app, 'owner'), await invite(app, 'owner')];
    const replies = await Promise.all(links.map((link, index) => join(link, `owner${index}@example.com`)));
    expect(replies.map(({ status }) => status).sort()).toEqual([201, 410]);
    expect((await join(await invite(app, 'owner'), 'late@example.com')).status).toBe(410);
    expect((await app.api.get('/people')).rows.map(({ role }) => role)).toEqual(['owner']);
  });

  test('an invitation works once, for seven days, and survives a taken address', async () => {
    const owner = await signUp(app, 'owner', 'owner@example.com');
    const link = async () => (await owner.post('/invitations', { role: 'admin' })).url.split('/').at(-1);
    const [used, expiring] = [await link(), await link()];
    expect((await join(used, 'Owner@example.com')).body.error.code).toBe('email_taken');
    expect((await join(used, 'admin@example.com')).status).toBe(201);
    expect((await join(used, 'again@example.com')).status).toBe(410);
    app.setTime('2025-03-17T12:00:01Z');
    expect((await join(expiring, 'late@example.com')).status).toBe(410);
  });

  test('signing in and out, with no address or user agent stored', async () => {
    await signUp(app, 'owner', 'owner@example.com');
    const headers = { 'user-agent': 'Telltale/1.0', 'x-forwarded-for': '203.0.113.9' };
    const reply = await apiClient(app.fetch, headers).send('POST', '/auth/sign-in', {
      email: ' OWNER@example.com',
      password: PASSWORD,
    });
    expect(reply.headers.get('set-cookie')).toMatch(/HttpOnly; SameSite=Lax/);
    expect(JSON.stringify(await app.db.query('SELECT * FROM "Session"'))).not.toMatch(/Telltale|203\.0/);
    const owner = browserClient(app, cookieOf(reply.headers));
    expect(await owner.get('/account')).toEqual({ email: 'owner@example.com', role: 'owner', resources: null });
    await owner.post('/auth/sign-out');
    expect((await owner.send('GET', '/account')).status).toBe(401);
  });

  test('guesses are throttled, also when sent together, without locking out another address', async () => {
    await signUp(app, 'owner', 'owner@example.com');
    const guesses = await Promise.all(Array.from({ length: 12 }, () => signIn('owner@example.com', 'wrong')));
    expect(guesses.filter(({ status }) => status === 401)).toHaveLength(ATTEMPT_LIMITS.addressOnSubject);
    const locked = await signIn('owner@example.com', PASSWORD);
    expect([locked.status, locked.headers.get('retry-after')]).toEqual([429, '900']);
    expect((await signIn('owner@example.com', PASSWORD, '127.0.0.2')).status).toBe(200);
    app.setTime('2025-03-10T12:15:00Z');
    expect((await signIn('owner@example.com', PASSWORD)).status).toBe(200);
  });

  test('guesses spread over addresses are throttled through the database', async () => {
    const { throttle } = await app.runtime.accounts();
    const guess = (index: number) =>
      throttle
        .attempt('subject', `127.0.1.${index}`, () => Promise.reject({ status: 401 }))
        .catch(({ status }) => status);
    for (let index = 0; index < ATTEMPT_LIMITS.subject; index++) expect(await guess(index)).toBe(401);
    expect(await guess(200)).toBe(429);
  });

  test('the addresses of one IPv6 subscriber share their guesses', async () => {
    const guesses = Array.from({ length: 8 }, (_, host) => signIn('owner@example.com', 'wrong', `2001:db8::${host}`));
    const statuses = (await Promise.all(guesses)).map(({ status }) => status);
    expect(statuses.filter((status) => status === 401)).toHaveLength(ATTEMPT_LIMITS.addressOnSubject);
  });

  test('attempts that the database could not take lock nobody out', async () => {
    await signUp(app, 'owner', 'owner@example.com');
    const rename = (from, to) => app.db.transaction((sql) => sql.script(`ALTER TABLE "${from}" RENAME TO "${to}"`));
    await rename('Throttle', 'Away');
    for (let attempt = 0; attempt <= ATTEMPT_LIMITS.address; attempt++) {
      expect((await signIn('owner@example.com', PASSWORD)).status).toBe(503);
    }
    await rename('Away', 'Throttle');
    expect((await signIn('owner@example.com', PASSWORD)).status).toBe(200);
  });

  test('a caller without credentials may send 4 KiB', async () => {
    const send = async (bytes: number) =>
      (await app.fetch('/api/v1/auth/sign-in', { method: 'POST', body: '{}'.padEnd(bytes) })).status;
    expect([await send(4_096), await send(4_097)]).toEqual([400, 413]);
  });

  test('a reset gives a new password, ends sessions and lifts a lock-out', async () => {
    const owner = await signUp(app, 'owner', 'owner@example.com');
    await Promise.all(Array.from({ length: 6 }, () => signIn('owner@example.com', 'wrong')));
    app.setTime('2025-03-10T12:01:00Z');
    const accounts = await app.runtime.accounts();
    await expect(resetPassword(accounts, 'typo@example.com')).rejects.toThrow('Accounts: owner@example.com');
    const password = await resetPassword(accounts, 'owner@example.com');
    expect((await owner.send('GET', '/account')).status).toBe(401);
    expect((await signIn('owner@example.com', PASSWORD)).status).toBe(401);
    expect((await signIn('owner@example.com', password)).status).toBe(200);
  });

  test('changing a password needs the current one', async () => {
    const owner = await signUp(app, 'owner', 'owner@example.com');
    const change = (currentPassword: string) =>
      owner.send('PUT', '/account/password', { currentPassword, newPassword: 'another long password' });
    expect((await change('wrong')).body.error.code).toBe('wrong_password');
    expect((await change(PASSWORD)).status).toBe(200);
    expect((await signIn('owner@example.com', 'another long password')).status).toBe(200);
  });

  test('a session does not vouch for a change sent from another site', async () => {
    const { cookie } = await signUp(app, 'owner', 'owner@example.com');
    for (const forged of [{ origin: 'http://evil.test' }, { origin: 'null' }, { 'sec-fetch-site': 'same-site' }, {}]) {
      const reply = await apiClient(app.fetch, { cookie, ...forged }).send('POST', '/sites', { domain: 'a.example' });
      expect(reply.body.error.code).toBe('cross_site_request');
    }
  });

  test('a token is shown once, stored hashed, follows its maker and can be revoked', async () => {
    const [first, second] = [await addSite('a.example'), await addSite('b.example')];
    const admin = await signUp(app, 'admin', 'admin@example.com');
    const { token, id } = await admin.post('/tokens', { name: 'deploy', scope: 'write' });
    const client = tokenClient(app, token);
    expect(JSON.stringify([await admin.get('/tokens'), await app.db.query('SELECT * FROM "ApiToken"')])).not.toContain(
      token,
    );
    expect((await client.get('/sites')).rows).toHaveLength(2);

    const [person] = (await app.api.get('/people')).rows;
    await app.api.put(`/people/${person.id}`, { role: 'viewer', resources: [second] });
    expect(await client.get('/account')).toMatchObject({ role: 'viewer', resources: [second] });
    expect((await admin.send('POST', '/tokens', { name: 'wider', resources: [first] })).status).toBe(400);
    expect((await admin.send('POST', '/tokens', { name: 'wider', scope: 'write' })).status).toBe(403);

    await admin.delete(`/tokens/${id}`);
    expect((await client.send('GET', '/sites')).status).toBe(401);
  });

  test('a removed person loses sessions and tokens; the owner cannot be removed', async () => {
    await signUp(app, 'owner', 'owner@example.com');
    const admin = await signUp(app, 'admin', 'admin@example.com');
    const { token } = await admin.post('/tokens', { name: 'mine' });
    const idOf = async (role) => (await app.api.get('/people')).rows.find((person) => person.role === role).id;
    expect((await app.api.send('DELETE', `/people/${await idOf('owner')}`)).status).toBe(409);
    await app.api.delete(`/people/${await idOf('admin')}`);
    expect((await admin.send('GET', '/sites')).status).toBe(401);
    expect((await tokenClient(app, token).send('GET', '/sites')).status).toBe(401);
  });

  test('a share link needs its password, can be copied again, and ends when revoked', async () => {
    const site = await addSite('a.example');
    const share = await app.api.post(`/sites/${site.id}/shares`, { password: 'open sesame' });
    const token = share.url.split('/').at(-1);
    const { identify } = await app.runtime.accounts();
    const unlock = (password: string) => browserClient(app).send('POST', '/auth/unlock-share', { token, password });
    expect((await app.api.get(`/sites/${site.id}/shares`)).rows).toEqual([share]);
    expect(JSON.stringify(await app.db.query('SELECT * FROM "Share"'))).not.toContain(token);
    expect(await identify(new Headers(), token)).toBeNull();
    expect((await unlock('wrong')).status).toBe(403);
    const unlocked = new Headers({ cookie: cookieOf((await unlock('open sesame')).headers) });
    expect(await identify(unlocked, token)).toMatchObject({ via: 'share', resources: [site] });
    await app.api.delete(`/sites/${site.id}/shares/${share.id}`);
    expect(await identify(unlocked, token)).toBeNull();
  });
});
