import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { DATABASES, openApp, type App } from '@/tests/support/app';

const NOTHING_ON = {
  publicCounts: false,
  learnPaths: false,
  labels: [],
  autoEvents: [],
  measureReading: false,
  measureVitals: false,
  arrivalDays: 0,
  goalPages: [],
  fetchTitles: false,
  publicTopPages: false,
};

describe.each(DATABASES)('presets and what a site measures on %s', (database) => {
  let app: App;
  beforeAll(async () => void (app = await openApp({ database })));
  afterAll(() => app.close());

  const add = (body: object) => app.api.post('/sites', { domain: 'a.example', ...body });

  test.each([
    [undefined, {}],
    ['private', {}],
    [
      'blog',
      {
        publicCounts: true,
        learnPaths: true,
        fetchTitles: true,
        measureReading: true,
        labels: ['referrer'],
        arrivalDays: 1,
      },
    ],
    [
      'product',
      {
        learnPaths: true,
        labels: ['referrer', 'campaign', 'event', 'country'],
        measureReading: true,
        measureVitals: true,
        arrivalDays: 7,
      },
    ],
  ])('the preset %s turns on its settings and no others', async (preset, on) => {
    const { id } = await add({ preset });
    expect(await app.api.get(`/sites/${id}`)).toMatchObject({ ...NOTHING_ON, ...on });
  });

  test('a preset only fills in what the request leaves out', async () => {
    const site = await add({ preset: 'blog', name: 'Notes', publicCounts: false, labels: [], arrivalDays: 0 });
    expect(site).toMatchObject({ name: 'Notes', publicCounts: false, labels: [], arrivalDays: 0, fetchTitles: true });
  });

  test('goal pages are kept as typed, and a change of another setting leaves them', async () => {
    const goalPages = [{ name: '注册', path: '/欢迎/?from=mail' }];
    const { id } = await add({ goalPages });
    expect(await app.api.patch(`/sites/${id}`, { arrivalDays: 30 })).toMatchObject({ goalPages, arrivalDays: 30 });
  });

  test.each([
    [{ preset: 'shop' }, 'preset'],
    [{ arrivalDays: 31 }, 'arrivalDays'],
    [{ arrivalDays: -1 }, 'arrivalDays'],
    [{ arrivalDays: 1.5 }, 'arrivalDays'],
    [{ goalPages: [{ name: ' ', path: '/thanks' }] }, 'goalPages.0.name'],
    [{ goalPages: [{ name: 'a\nb', path: '/thanks' }] }, 'goalPages.0.name'],
    [{ goalPages: [{ name: 'signup', path: 'thanks' }] }, 'goalPages.0.path: must be the address of one page'],
    [{ goalPages: [{ name: 'signup', path: '/thanks/*' }] }, 'goalPages.0.path: must be the address of one page'],
    [{ goalPages: Array.from({ length: 21 }, (_, n) => ({ name: 'a', path: `/${n}` })) }, 'goalPages'],
  ])('bad setting %# is refused with its cause', async (body, cause) => {
    const reply = await app.api.send('POST', '/sites', { domain: 'a.example', ...body });
    expect([reply.status, reply.body.error.message]).toEqual([400, expect.stringContaining(cause)]);
  });
});
