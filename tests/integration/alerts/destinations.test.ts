import { createHmac } from 'node:crypto';
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, onTestFinished, test } from 'vitest';
import { apiClient } from '@/tests/support/api-client';
import { DATABASES, openApp, type App } from '@/tests/support/app';
import {
  BOT_TOKEN,
  MAIL_PASSWORD,
  startHttpReceiver,
  startMailReceiver,
  type HttpReceiver,
  type MailReceiver,
} from '@/tests/support/receivers';

const PATH = '/alerts/destinations';

describe.each(DATABASES)('alert destinations on %s', (database) => {
  let app: App;
  let http: HttpReceiver;
  let mail: MailReceiver;
  beforeAll(async () => void (app = await openApp({ database, env: { FOOTFALL_ALLOW_PRIVATE_FETCH: 'true' } })));
  afterAll(() => app.close());
  beforeEach(async () => void ([http, mail] = await Promise.all([startHttpReceiver(), startMailReceiver()])));
  afterEach(() => Promise.all([http.close(), mail.close()]));

  async function sendTest(target, settings = {}, on = app) {
    const destination = await on.api.post(PATH, { name: 'Test', target, ...settings });
    const { status, body } = await on.api.send('POST', `${PATH}/${destination.id}/test`);
    return { destination, status, error: body.error?.message };
  }

  test('a Telegram chat gets plain text in its own language', async () => {
    expect((await sendTest(http.telegram, { locale: 'zh-CN' })).status).toBe(200);
    expect(http.requests).toMatchObject([
      {
        path: `/bot${BOT_TOKEN}/sendMessage`,
        json: { chat_id: '-1001234', text: expect.stringContaining('测试消息') },
      },
    ]);
    expect(http.requests[0].json.parse_mode).toBeUndefined();
  });

  test('a webhook is signed with the secret that was shown', async () => {
    const { destination } = await sendTest(http.webhook);
    const [{ headers, raw, json }] = http.requests;
    const key = Buffer.from(destination.secret.slice('whsec_'.length), 'base64');
    const signed = `${headers['webhook-id']}.${headers['webhook-timestamp']}.${raw}`;
    expect(headers['webhook-signature']).toBe(`v1,${createHmac('sha256', key).update(signed).digest('base64')}`);
    expect(Number(headers['webhook-timestamp']) * 1000).toBe(app.runtime.clock());
    expect(json).toMatchObject({ type: 'test', title: 'A test from Footfall' });
  });

  test('mail reaches every recipient', async () => {
    expect((await sendTest(mail.target)).status).toBe(200);
    expect(mail.mails).toEqual([{ to: mail.target.to, raw: expect.stringContaining('Subject: A test from Footfall') }]);
  });

  test.each([
    ['offers no STARTTLS', { disabledCommands: ['STARTTLS'] }, 'starttls', /STARTTLS/],
    ['does not start with TLS', {}, 'tls', /expect STARTTLS/],
    ['has a certificate that cannot be trusted', {}, 'starttls', /certificate/],
    ['speaks TLS with such a certificate', { secure: true }, 'tls', /certificate/],
  ])('a mail server that %s is not given the password', async (_case, options, security, cause) => {
    const server = await startMailReceiver(options);
    onTestFinished(() => server.close());
    expect(await sendTest({ ...server.target, security })).toMatchObject({
      status: 422,
      error: expect.stringMatching(cause),
    });
    expect(server.passwords).toEqual([]);
  });

  test('failures name their cause and repeat no secret', async () => {
    http.answers.push(
      { status: 400, body: JSON.stringify({ ok: false, description: `chat not found for ${BOT_TOKEN}` }) },
      { status: 404, body: `Cannot POST /bot${BOT_TOKEN}/sendMessage` },
      { status: 404, body: 'Cannot POST /hooks/secret-path' },
      { status: 307, headers: { location: `${http.url}/elsewhere` } },
    );
    const closed = await startMailReceiver();
    await closed.close();
    const errors = [];
    const targets = [http.telegram, http.telegram, http.webhook, http.webhook];
    for (const target of [...targets, { ...mail.target, password: 'mistyped-secret' }, closed.target]) {
      errors.push((await sendTest(target)).error.replace(/127\.0\.0\.1:\d+/, 'host'));
    }
    expect(errors).toEqual([
      'Telegram answered 400: chat not found for 123456:…',
      'host answered 404, and not as a Bot API server.',
      'host answered 404.',
      'host answered 307. Redirects are not followed.',
      'host refused the user name and password.',
      'host could not be reached (ECONNREFUSED).',
    ]);
    expect(http.requests).toHaveLength(4);
  });

  test('secrets are never shown again, and outlast a change of settings', async () => {
    const created = [];
    for (const target of [http.webhook, http.telegram, mail.target])
      created.push(await app.api.post(PATH, { name: 'A', target }));
    const changed = await Promise.all(created.map(({ id }) => app.api.patch(`${PATH}/${id}`, { topics: ['weekly'] })));
    expect(changed[0]).toMatchObject({ name: 'A', topics: ['weekly'], address: http.url });

    const shown = JSON.stringify([
      changed,
      await app.api.get(PATH),
      await app.api.get(`${PATH}?format=csv`),
      app.logged,
    ]);
    for (const secret of [created[0].secret, 'secret-path', BOT_TOKEN, MAIL_PASSWORD])
      expect(shown).not.toContain(secret);
    for (const { id } of created) await app.api.post(`${PATH}/${id}/test`);

    const replaced = await app.api.patch(`${PATH}/${created[0].id}`, { target: http.webhook });
    expect(replaced.secret).toMatch(/^whsec_/);
    expect(replaced.secret).not.toBe(created[0].secret);
    await app.api.delete(`${PATH}/${replaced.id}`);
    expect((await app.api.send('POST', `${PATH}/${replaced.id}/test`)).status).toBe(404);
  });

  test('private addresses are refused unless the operator allows them', async () => {
    const guarded = await openApp({ database });
    onTestFinished(() => guarded.close());
    for (const target of [http.webhook, http.telegram, mail.target]) {
      expect((await sendTest(target, {}, guarded)).error).toMatch(/private address.*FOOTFALL_ALLOW_PRIVATE_FETCH/);
    }
    expect([http.requests, mail.passwords]).toEqual([[], []]);
  });

  test('bad settings get their cause', async () => {
    for (const [settings, cause] of [
      [{ target: { kind: 'webhook', url: 'not an address' } }, 'target.url: must start with http'],
      [{ target: { ...http.telegram, botToken: 'half-a-secret' } }, 'target.botToken: must be a token'],
      [{ target: { ...mail.target, to: ['a@example.com\r\nBcc: b@example.com'] } }, 'must be an email address'],
      [{ target: { ...mail.target, password: undefined } }, 'needs both user and password'],
      [{ target: http.webhook, resources: [{ kind: 'site', id: 'nowhere' }] }, 'there is no site "nowhere"'],
      [{ target: http.webhook, silenceHours: 0 }, 'silenceHours'],
    ]) {
      const { status, body } = await app.api.send('POST', PATH, { name: 'Bad', ...settings });
      expect({ status, message: body.error.message }).toEqual({ status: 400, message: expect.stringContaining(cause) });
      expect(body.error.message).not.toContain('half-a-secret');
    }
  });

  test('a read token can neither see nor add them', async () => {
    const { token } = await app.api.post('/tokens', { name: 'reader', scope: 'read' });
    const reader = apiClient(app.fetch, { authorization: `Bearer ${token}` });
    expect((await reader.send('GET', PATH)).status).toBe(403);
    expect((await reader.send('POST', PATH, { name: 'A', target: http.webhook })).status).toBe(403);
  });
});
