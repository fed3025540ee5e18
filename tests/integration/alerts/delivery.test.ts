import { describe, expect, onTestFinished, test } from 'vitest';
import { migrations } from '@/lib/db/generated/migrations';
import { DAY, HOUR, MINUTE, NOW, openWithAlerts, USUAL } from '@/tests/support/alerts';
import { DATABASES } from '@/tests/support/app';
import { MAIL_PASSWORD, startMailReceiver } from '@/tests/support/receivers';

const MOVED = {
  status: 400,
  body: JSON.stringify({
    ok: false,
    error_code: 400,
    description: 'Bad Request: group chat was upgraded to a supergroup chat',
    parameters: { migrate_to_chat_id: -1009876543210 },
  }),
};

describe.each(DATABASES)('delivery on %s', (database) => {
  /** With a spike to tell of, and one destination. */
  async function setUp(targetOf) {
    const alerts = await openWithAlerts(database);
    const { app, receiver } = alerts;
    const mail = await startMailReceiver();
    onTestFinished(() => mail.close());
    await alerts.addSite([...USUAL, 200]);
    const { id } = await alerts.addDestination({ topics: ['spike'], target: targetOf({ ...receiver, mail }) });
    const path = `/alerts/destinations/${id}`;
    return {
      ...alerts,
      mail,
      path,
      sendTest: () => app.api.send('POST', `${path}/test`),
      card: async () => (await app.api.get('/alerts/destinations')).rows[0],
      history: async () => (await app.api.get('/alerts/messages')).rows,
    };
  }

  test('a refused recipient is named, whether it is one of two or both', async () => {
    const { mail, sendTest } = await setUp(({ mail }) => mail.target);
    mail.refusals.set('team@example.com', 550);
    expect(await sendTest()).toMatchObject({
      status: 422,
      body: {
        error: {
          code: 'not_delivered',
          message: expect.stringMatching(/refused the mail for team@example.com \(550 .*taken for owner@example.com/),
          details: { cause: 'recipients_refused', refused: ['team@example.com'], reached: ['owner@example.com'] },
        },
      },
    });
    mail.refusals.set('owner@example.com', 550);
    expect((await sendTest()).body.error.details).toMatchObject({ refused: mail.target.to, reached: [] });
  });

  test('a refusal for good is not called temporary beside one that is', async () => {
    const { mail, sendTest } = await setUp(({ mail }) => mail.target);
    mail.refusals.set('owner@example.com', 451).set('team@example.com', 550);
    const { details } = (await sendTest()).body.error;
    expect(details).toMatchObject({ refused: mail.target.to, code: '451, 550', quote: 'Mailbox unavailable' });
    expect(details.advice).toBeUndefined();
  });

  test('a retry writes only to those who lack the mail, also after an attempt that failed whole', async () => {
    const to = ['Owner@Example.COM', 'team@example.com'];
    const { app, mail, path, roundAt, history } = await setUp(({ mail }) => ({ ...mail.target, to }));
    mail.refusals.set('team@example.com', 451);
    await roundAt(NOW);
    await roundAt(NOW + MINUTE);
    expect(await history()).toMatchObject([
      { state: 'pending', attempts: 2, failure: { refused: [to[1]], reached: [to[0]], advice: 'mail_deferred' } },
    ]);
    await app.api.patch(path, { password: 'mistyped' });
    await roundAt(NOW + HOUR);
    expect(await history()).toMatchObject([{ failure: { cause: 'mail_sign_in' } }]);
    await app.api.patch(path, { password: MAIL_PASSWORD });
    mail.refusals.clear();
    await roundAt(NOW + 2 * HOUR);
    expect(mail.mails.map((each) => each.to.join().toLowerCase())).toEqual(['owner@example.com', 'team@example.com']);
    expect(await history()).toMatchObject([{ state: 'sent', failure: null, lastError: null }]);
  });

  test('taking the refused recipient away settles the message without another mail', async () => {
    const { app, mail, path, roundAt, history, card } = await setUp(({ mail }) => mail.target);
    mail.refusals.set('team@example.com', 550);
    await roundAt(NOW);
    await app.api.patch(path, { to: ['owner@example.com'] });
    await roundAt(NOW + HOUR);
    expect(mail.mails).toHaveLength(1);
    expect([await history(), await card()]).toMatchObject([[{ state: 'sent' }], { failure: null }]);
  });

  test('a password changes alone, but the server that gets it does not', async () => {
    const { app, mail, path, sendTest } = await setUp(({ mail }) => ({ ...mail.target, password: 'expired' }));
    expect((await sendTest()).status).toBe(422);
    const changed = await app.api.patch(path, { password: MAIL_PASSWORD });
    expect(JSON.stringify(changed)).not.toContain(MAIL_PASSWORD);
    expect((await sendTest()).status).toBe(200);
    expect(mail.mails).toMatchObject([{ to: mail.target.to }]);
    for (const change of [{ host: '127.0.0.1' }, { port: mail.target.port }, { security: 'none' }, { chatId: '1' }]) {
      expect((await app.api.send('PATCH', path, change)).status).toBe(400);
    }
    await app.api.patch(path, { target: { ...mail.target, user: undefined, password: undefined } });
    expect((await app.api.send('PATCH', path, { password: 'alone' })).body.error.message).toContain('both user and');
  });

  test('two changes to a target at the same moment both hold', async () => {
    const { app, path, card } = await setUp(({ mail }) => mail.target);
    const changes = [{ from: 'a@example.com' }, { to: ['b@example.com'] }, { name: 'B' }];
    await Promise.all(changes.map((change) => app.api.patch(path, change)));
    expect(await card()).toMatchObject(Object.assign({}, ...changes));
  });

  test('a change to what someone else has changed is refused, a secret too', async () => {
    const { app, path, card, sendTest } = await setUp(({ mail }) => mail.target);
    const { name, to, from, credentials } = await card();
    await app.api.patch(path, { name: 'First', to: ['a@example.com'], password: MAIL_PASSWORD });
    for (const late of [
      { name: 'Second', expected: { name } },
      { to: ['b@example.com'], expected: { to } },
      { password: 'older', expected: { credentials } },
    ]) {
      expect((await app.api.send('PATCH', path, late)).body.error.code).toBe('changed_elsewhere');
    }
    await app.api.patch(path, { from: 'c@example.com', expected: { from } });
    expect(await card()).toMatchObject({ name: 'First', to: ['a@example.com'], from: 'c@example.com' });
    expect((await sendTest()).status).toBe(200);
  });

  test('a group that became a supergroup is followed, and its new id is kept', async () => {
    const { receiver, roundAt, sendTest, card, history } = await setUp(({ telegram }) => telegram);
    receiver.answers.push(MOVED);
    await roundAt(NOW);
    await sendTest();
    expect(receiver.requests.map(({ json }) => json.chat_id)).toEqual(['-1001234', '-1009876543210', '-1009876543210']);
    expect(await card()).toMatchObject({
      chatId: '-1009876543210',
      address: expect.stringContaining('-1009876543210'),
    });
    expect(await history()).toMatchObject([{ state: 'sent', attempts: 1 }]);
  });

  test('a server that moves the group again and again is followed once an attempt', async () => {
    const { receiver, sendTest } = await setUp(({ telegram }) => telegram);
    receiver.answers.push(MOVED, MOVED, MOVED);
    expect((await sendTest()).status).toBe(422);
    expect(receiver.requests).toHaveLength(2);
  });

  test('a forum topic is chosen, changed and taken away without the token', async () => {
    const { app, receiver, path, sendTest } = await setUp(({ telegram }) => ({ ...telegram, threadId: 42 }));
    await sendTest();
    for (const threadId of [7, 1, null]) {
      expect(await app.api.patch(path, { threadId })).toMatchObject({ threadId });
      await sendTest();
    }
    expect(receiver.requests.map(({ json }) => json.message_thread_id)).toEqual([42, 7, undefined, undefined]);
  });

  test('a destination shows its failure until something arrives, or it gets a new target', async () => {
    const { app, receiver, path, roundAt, sendTest, card } = await setUp(({ webhook }) => webhook);
    expect(await card()).toMatchObject({ attemptedAt: null, failure: null });
    receiver.answers.push({ status: 404 });
    await roundAt(NOW);
    await app.api.patch(path, { name: 'Renamed' });
    expect(await card()).toMatchObject({
      attemptedAt: '2025-03-12T12:00:00.000Z',
      failure: { cause: 'http_status', code: '404' },
    });
    await sendTest();
    expect((await card()).failure).toBeNull();
    receiver.answers.push({ status: 500 });
    await sendTest();
    expect((await card()).failure.code).toBe('500');
    expect(await app.api.patch(path, { target: receiver.webhook })).toMatchObject({ attemptedAt: null, failure: null });
  });

  test('a failure that an earlier version stored is on the card and in the history, as facts', async () => {
    const { app, receiver, roundAt, card, history } = await setUp(({ webhook }) => webhook);
    receiver.answers.push({ status: 404 });
    await roundAt(NOW + DAY);
    const script = migrations.find(({ name }) => name.endsWith('_alert_delivery'))![app.db.dialect];
    await app.db.transaction((sql) =>
      sql.script(`
        UPDATE "AlertMessage" SET "failure" = NULL;
        UPDATE "AlertDestination" SET "failure" = NULL, "attemptedAt" = NULL;
        ${script.slice(script.indexOf('UPDATE'))}`),
    );
    const failure = { cause: 'http_status', host: new URL(receiver.url).host, code: '404' };
    expect(await card()).toMatchObject({ failure, attemptedAt: '2025-03-13T12:00:00.000Z' });
    expect(await history()).toMatchObject([{ failure }]);
  });
});
