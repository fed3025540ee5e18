import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { listResources } from '@/lib/accounts/resources';
import { readableHost } from '@/lib/common/site-name';
import { DATABASES, openApp, type App } from '@/tests/support/app';
import { sendReport } from '@/tests/support/reports';

describe.each(DATABASES)('what sites are called on %s', (database) => {
  let app: App;
  beforeAll(async () => void (app = await openApp({ database })));
  afterAll(() => app.close());

  /** As the API shows them, which must be as tokens, invitations and alerts offer them. */
  async function namesOf(...sites: { id: string }[]) {
    const offered = await listResources(app.db.prisma);
    const { rows } = await app.api.get('/sites');
    const names = sites.map(({ id }) => rows.find((row) => row.id === id).displayName);
    expect(sites.map(({ id }) => offered.find((resource) => resource.id === id)?.name)).toEqual(names);
    return names;
  }

  test('a second site with the same domain gets a warning, and a number until it has a name', async () => {
    const first = await app.api.post('/sites', { domain: 'twin.example' });
    const second = await app.api.post('/sites', { domain: 'twin.example' });
    expect(first).toMatchObject({ name: null, sameDomainAs: [] });
    expect(second.sameDomainAs).toEqual([{ id: first.id, displayName: 'twin.example' }]);
    expect(await namesOf(first, second)).toEqual(['twin.example', 'twin.example (2)']);

    expect(await app.api.patch(`/sites/${second.id}`, { name: ' Staging ' })).toMatchObject({ name: 'Staging' });
    const third = await app.api.post('/sites', { domain: 'www.twin.example', name: 'Staging' });
    expect(third.sameDomainAs).toHaveLength(2);
    expect(await namesOf(first, second, third)).toEqual(['twin.example', 'Staging', 'Staging (2)']);

    expect(await app.api.patch(`/sites/${second.id}`, { name: '' })).toMatchObject({ name: null });
    expect(await namesOf(second, third)).toEqual(['twin.example (2)', 'Staging']);
  });

  test('a domain is shown in its own script, and stored as browsers send it', async () => {
    const site = await app.api.post('/sites', { domain: '例子.中国' });
    expect(site.domain).toBe('xn--fsqu00a.xn--fiqs8s');
    expect(await namesOf(site)).toEqual(['例子.中国']);

    await sendReport(app, site, {}, { origin: 'https://xn--fsqu00a.example' });
    await app.runtime.sites.intake.flush();
    expect((await app.api.get(`/sites/${site.id}/status`)).refusals).toMatchObject([
      { host: 'xn--fsqu00a.example', readableHost: '例子.example' },
    ]);
  });

  test.each(['x'.repeat(61), 'two\nlines', 'a\tb', '\u202egnirts'])('the name %j is refused', async (name) => {
    const { status, body } = await app.api.send('POST', '/sites', { domain: 'a.example', name });
    expect([status, body.error.message]).toEqual([400, expect.stringContaining('name')]);
  });
});

test.each([
  ['*.xn--fsqu00a.xn--fiqs8s', '*.例子.中国'],
  ['[::1]', '[::1]'],
  ['IP address', 'IP address'],
  ['xn--0.example', 'xn--0.example'],
])('the host %s reads %s', (host, readable) => {
  expect(readableHost(host)).toBe(readable);
});
