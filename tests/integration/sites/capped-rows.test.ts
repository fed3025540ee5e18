import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { addCapped } from '@/lib/sites/store/capped-rows';
import { DATABASES, openApp, type App } from '@/tests/support/app';

const TABLE = {
  name: 'ArrivalDay',
  keys: ['siteKey', 'kind', 'day', 'name'],
  counts: ['arrivals'],
  cap: 3,
  overflow: { name: '' },
};

describe.each(DATABASES)('a capped table on %s', (database) => {
  let app: App;
  beforeAll(async () => void (app = await openApp({ database })));
  afterAll(() => app.close());

  test('gives rows to the first to come, and goes on adding to them once it is full', async () => {
    for (const names of ['ab', 'acdc', 'eb', 'dc']) {
      const rows = [...names].map((name) => ({ name, arrivals: 1 }));
      await app.db.transaction((sql) => addCapped(sql, TABLE, { siteKey: 1, kind: 'campaign', day: 1 }, rows));
    }
    const rows = await app.db.query('SELECT "name", "arrivals" FROM "ArrivalDay"');
    expect(Object.fromEntries(rows.map(({ name, arrivals }) => [name, arrivals]))).toEqual({ a: 2, b: 2, c: 3, '': 3 });
  });
});
