import { describe, expect, test } from 'vitest';
import { MAX_COSTS } from '@/lib/bots/model/cost-limits';
import { insertRows } from '@/lib/db/write-rows';
import { DATABASES } from '@/tests/support/app';
import { addBot, useBotApp } from '@/tests/support/bots';

const COST = { channel: 'ads', date: '2025-03-09', amount: 12.5, currency: 'USD' };

describe.each(DATABASES)('costs on %s', (database) => {
  const context = useBotApp({ database, store: 'embedded' });

  async function addCosts() {
    const { api } = context.app;
    const path = `${(await addBot(context.app)).path}/costs`;
    return {
      path,
      add: (changes = {}) => api.post(path, { ...COST, ...changes }),
      send: (changes = {}) => api.send('POST', path, { ...COST, ...changes }),
      list: async (query = '') => (await api.get(path + query)).rows,
    };
  }

  test('they are listed by date, filtered, and deleted from their own bot only', async () => {
    const [costs, another] = [await addCosts(), await addCosts()];
    const later = await costs.add({ currency: 'usd', amount: 1.005 });
    const earlier = await costs.add({ channel: '春 & "co"', date: '2025-03-01', amount: 300, currency: 'XTR' });
    expect(later).toEqual({ ...COST, id: expect.any(String), amount: 1.01 });
    expect(await costs.list()).toEqual([earlier, later]);
    expect(await costs.list('?from=2025-03-02')).toEqual([later]);
    expect(await costs.list(`?channel=${encodeURIComponent(earlier.channel)}`)).toEqual([earlier]);

    const { api } = context.app;
    expect((await api.send('DELETE', `${another.path}/${later.id}`)).status).toBe(404);
    await api.delete(`${costs.path}/${later.id}`);
    expect((await api.send('DELETE', `${costs.path}/${later.id}`)).status).toBe(404);
    expect(await costs.list()).toEqual([earlier]);
  });

  test('a bad field is named, and nothing is stored', async () => {
    const costs = await addCosts();
    const bad = {
      channel: ['', 'a\nb', 'x'.repeat(65), undefined],
      date: ['2025-02-30', '1969-12-31', '2200-01-01'],
      amount: [-1, 1e9 + 1, '5', null, 0.004],
      currency: ['US', 'Stars', '$$$'],
    };
    for (const [field, values] of Object.entries(bad)) {
      for (const value of values) {
        const { status, body } = await costs.send({ [field]: value });
        expect([status, body.error.details.fields[0].path], `${field} ${value}`).toEqual([400, [field]]);
      }
    }
    expect(await costs.list()).toEqual([]);
  });

  test('the limit holds when two are added at once', async () => {
    const costs = await addCosts();
    const botId = costs.path.split('/')[2];
    const columns = ['botId', 'id', 'channel', 'day', 'currency', 'minor', 'createdAt'];
    const rows = Array.from({ length: MAX_COSTS - 1 }, (_, index) => [botId, `c${index}`, 'ads', 1, 'USD', 1, index]);
    await context.app.runtime.db.transaction((sql) => insertRows(sql, { table: 'BotCost', columns }, rows));
    const replies = await Promise.all([costs.send(), costs.send()]);
    expect(replies.map(({ status }) => status).sort()).toEqual([201, 409]);
  });

  test('a new bot with a deleted bot’s id has none', async () => {
    const { api } = context.app;
    const costs = await addCosts();
    const id = costs.path.split('/')[2];
    await costs.add();
    await api.delete(`/bots/${id}`);
    await api.post('/bots', { id });
    expect(await costs.list()).toEqual([]);
  });
});
