import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { signUp, tokenClient } from '@/tests/support/accounts';
import { DATABASES, openApp, type App } from '@/tests/support/app';

describe.each(DATABASES)('%s', (database) => {
  let app: App;
  let made = 0;
  beforeAll(async () => void (app = await openApp({ database })));
  afterAll(() => app.close());

  const addSite = async () => (await app.api.post('/sites', { domain: `site${made++}.example` })).id;
  const addViewer = async (resources = []) => {
    const email = `viewer${made++}@example.com`;
    const client = await signUp(app, 'viewer', email, resources);
    return { client, id: (await app.api.get('/people')).rows.find((person) => person.email === email).id };
  };
  const rule = (payload) => [{ match: 'exact', payload }];

  const RECORDS = {
    site: async () => [`/sites/${await addSite()}`, 'labels', ['referrer'], ['campaign']],
    bot: async () => [
      `/bots/${(await app.api.post('/bots', { id: `bot${made++}` })).id}`,
      'channelRules',
      rule('a'),
      rule('b'),
    ],
    'share link': async () => {
      const shares = `/sites/${await addSite()}/shares`;
      return [
        `${shares}/${(await app.api.post(shares, {})).id}`,
        'frameOrigins',
        ['https://a.example'],
        ['https://b.example'],
      ];
    },
    person: async () => [
      `/people/${(await addViewer()).id}`,
      'resources',
      [{ kind: 'site', id: await addSite() }],
      [{ kind: 'site', id: await addSite() }],
    ],
  };

  test.each(Object.keys(RECORDS))('of two changes to a %s made at once, the second is told', async (kind) => {
    const [path, field, ...values] = await RECORDS[kind]();
    const change = (value) => app.api.send('PATCH', path, { [field]: value, expected: { [field]: [] } });
    const replies = await Promise.all(values.map(change));
    expect(replies.map(({ status }) => status).sort()).toEqual([200, 409]);
    const winner = replies.findIndex(({ status }) => status === 200);
    expect(replies[1 - winner].body.error).toMatchObject({
      code: 'changed_elsewhere',
      details: { fields: [{ path: [field], rule: 'changed', current: values[winner] }] },
    });

    expect((await change(values[winner])).status, 'sent again, as after a lost reply').toBe(200);
    const unconditional = await app.api.patch(path, { [field]: values[1 - winner] });
    expect(unconditional[field]).toEqual(values[1 - winner]);
  });

  test('changes to different fields both hold, and a refused change writes none of its fields', async () => {
    const path = `/sites/${await addSite()}`;
    await app.api.patch(path, { publicCounts: true, expected: { publicCounts: false } });
    await app.api.patch(path, { aliases: ['a.example'], expected: { aliases: [], publicCounts: false } });
    const stale = { learnPaths: true, aliases: ['b.example'], expected: { learnPaths: false, aliases: [] } };
    expect((await app.api.send('PATCH', path, stale)).status).toBe(409);
    expect(await app.api.get(path)).toMatchObject({ publicCounts: true, aliases: ['a.example'], learnPaths: false });
  });

  test.each([
    [{ aliases: ['a.example', 'not a domain'] }, { path: ['aliases', 1], rule: 'invalid' }],
    [{ keepParams: Array(21).fill('p') }, { path: ['keepParams'], rule: 'too_many', limit: 20 }],
    [{ name: 'n'.repeat(61) }, { path: ['name'], rule: 'too_long', limit: 60 }],
    [{ domain: undefined }, { path: ['domain'], rule: 'required' }],
  ])('the details of a refused %j name its field and rule', async (fields, fault) => {
    const { body } = await app.api.send('POST', '/sites', { domain: 'a.example', ...fields });
    expect(body.error.details.fields).toEqual([fault]);
  });

  test('a token is listed with what it reaches today', async () => {
    const [first, second] = [await addSite(), await addSite()].map((id) => ({ kind: 'site', id }));
    const { client, id } = await addViewer([first]);
    const whole = await client.post('/tokens', { name: 'all of mine' });
    const reachOf = async (token) => (await app.api.get('/tokens')).rows.find((row) => row.id === token.id).reach;
    expect(await reachOf(whole)).toEqual({ scope: 'read', resources: [first] });

    await app.api.patch(`/people/${id}`, { role: 'admin' });
    const limited = await client.post('/tokens', { name: 'two', scope: 'write', resources: [first, second] });
    expect(await reachOf(whole)).toEqual({ scope: 'read', resources: null });

    await app.api.patch(`/people/${id}`, { role: 'viewer', resources: [second] });
    expect(await reachOf(limited)).toEqual({ scope: 'read', resources: [second] });
    expect(await tokenClient(app, limited.token).get('/account')).toMatchObject({
      role: 'viewer',
      resources: [second],
    });
  });
});
