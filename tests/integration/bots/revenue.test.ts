import { describe, expect, test } from 'vitest';
import { rollUpBots } from '@/lib/bots/rollup/jobs';
import { addBot, BOT_STORES, DAY, message, NOW, useBotApp } from '@/tests/support/bots';
import { nextId } from '@/tests/support/numbering';

const at = (date: string) => `2025-${date}T10:00Z`;

function paid(user: number | undefined, date: string, amount: number, currency = 'XTR') {
  return { id: `payment${nextId.update++}`, kind: 'purchase', user, at: at(date), amount, currency };
}

function refunded(user: number, date: string, total: number, currency = 'XTR') {
  const update = message(user, { at: at(date) });
  return { ...update, message: { ...update.message, refunded_payment: { currency, total_amount: total } } };
}

async function csvLines(response: Promise<Response>) {
  return (await (await response).text()).trim().split('\r\n');
}

describe.each(BOT_STORES)('bot revenue on $store with $database', (stores) => {
  const context = useBotApp(stores);

  test('each currency has its exact sums and its payers, for the range and by day', async () => {
    const bot = await addBot(context.app);
    await bot.events([
      ...[paid(1, '03-07', 250), paid(1, '03-07', 50), paid(2, '03-08', 100), paid(1, '03-08', 100)],
      ...[paid(2, '03-07', 0.1, 'USD'), paid(3, '03-08', 0.2, 'USD')],
    ]);
    await bot.updates(refunded(2, '03-09', 100));

    const { days, ...range } = await bot.get('revenue', '2025-03-06', '2025-03-09');
    expect(range).toMatchObject({
      payers: 3,
      payersMargin: 0,
      rows: [
        { currency: 'XTR', amount: 500, payments: 4, refunded: 100, payers: 2, revenuePerPayer: 250 },
        { currency: 'USD', amount: 0.3, payments: 2, refunded: 0, payers: 2, revenuePerPayer: 0.15 },
      ],
    });
    expect(days).toMatchObject([
      { date: '2025-03-06', measured: true, payers: 0, rows: [] },
      {
        payers: 2,
        rows: [
          { currency: 'XTR', amount: 300, payments: 2, payers: 1 },
          { currency: 'USD', amount: 0.1, payments: 1, payers: 1 },
        ],
      },
      { payers: 3 },
      { payers: 0, rows: [{ currency: 'XTR', amount: 0, payments: 0, refunded: 100 }] },
    ]);
  });

  test('payers are never more than payments, and a payment without a user has no payer', async () => {
    const bot = await addBot(context.app);
    const days = ['03-01', '03-02', '03-03', '03-04', '03-05', '03-06'];
    for (const [index, day] of days.entries()) {
      await bot.events(Array.from({ length: 900 }, (_, user) => paid(1 + index * 900 + user, day, 1)));
    }
    await bot.events(paid(undefined, '03-09', 5, 'EUR'));

    const range = await bot.get('revenue', '2025-03-01', '2025-03-06');
    expect(5_400 - range.payers).toBeLessThanOrEqual(range.payersMargin);
    for (const { payers, rows } of [range, ...range.days]) expect(payers).toBeLessThanOrEqual(rows[0].payments);
    expect(range.days.some(({ payers }) => payers === 900)).toBe(true);
    expect((await bot.get('revenue', '2025-03-09')).rows).toMatchObject([
      { amount: 5, payments: 1, payers: 0, revenuePerPayer: null },
    ]);
  });

  test('amounts and a day’s payers outlive the sketches, and a range’s payers do not', async () => {
    const bot = await addBot(context.app, { retentionDays: 35 });
    await bot.events([paid(1, '03-08', 10), paid(2, '03-08', 10), paid(2, '03-09', 10), paid(2, '03-09', 10)]);
    await rollUpBots(context.app.runtime.bots);
    context.app.setTime(NOW + 60 * DAY);
    await rollUpBots(context.app.runtime.bots);

    expect(await bot.get('revenue', '2025-03-08', '2025-03-09')).toMatchObject({
      payers: null,
      payersMissing: 'expired',
      rows: [{ amount: 40, payments: 4, payers: null, revenuePerPayer: null }],
      days: [{ payers: 2 }, { payers: 1 }],
    });
    expect(await bot.get('revenue', '2025-03-08')).toMatchObject({ payers: 2, rows: [{ revenuePerPayer: 10 }] });
  });

  test('beyond a day’s cap on currencies, sums stay exact and payers are not given in part', async () => {
    const bot = await addBot(context.app);
    const codes = Array.from({ length: 22 }, (_, index) => `AA${String.fromCharCode(65 + index)}`);
    await bot.events(codes.map((currency) => paid(1, '03-10', 2, currency)));
    const { payers, rows } = await bot.get('revenue');
    expect(payers).toBe(1);
    expect(rows).toMatchObject(codes.map((currency) => ({ currency, amount: 2 })));
    expect(rows.filter((row) => row.payersMissing === 'not_measured')).toHaveLength(2);
  });
});

describe('bot revenue', () => {
  const context = useBotApp({ store: 'embedded' });

  test('a day from before payments were counted is not measured, which is not the same as none', async () => {
    const bot = await addBot(context.app);
    await bot.updates(message(1, { at: at('03-08') }));
    await context.app.db.prisma.botCount.deleteMany({ where: { botId: bot.id, name: 'detailedEvents' } });
    await bot.events(paid(1, '03-09', 250));

    const notMeasured = { payers: null, payersMissing: 'not_measured', rows: [] };
    expect(await bot.get('revenue', '2025-03-08')).toMatchObject(notMeasured);
    expect(await bot.get('revenue', '2025-03-08', '2025-03-09')).toMatchObject({
      payers: 1,
      rows: [{ amount: 250 }],
      days: [{ measured: false, ...notMeasured }, { measured: true }],
    });
  });

  test('the range and its days download as CSV', async () => {
    const bot = await addBot(context.app);
    await bot.events([paid(1, '03-09', 29.9, 'USD'), paid(1, '03-10', 0.1, 'USD')]);
    const share = (await context.app.api.post(`${bot.path}/shares`, { showRevenue: true })).url.split('/').at(-1);
    const csv = (route: string) => csvLines(context.app.fetch(`/api/v1${bot.path}/${route}?format=csv&share=${share}`));
    expect((await csv('revenue')).slice(1)).toEqual(['USD,30,2,0,1,0,,30,0']);
    expect(await csv('revenue-days')).toEqual([
      'date,currency,amount,payments,refunded,payers,payersMargin,payersMissing',
      '2025-03-09,USD,29.9,1,0,1,0,',
      '2025-03-10,USD,0.1,1,0,1,0,',
    ]);
  });

  test('a share link without revenue gets payments and payers, and no amount', async () => {
    const bot = await addBot(context.app);
    await bot.events(paid(1, '03-10', 7391));
    await bot.updates(refunded(1, '03-10', 7391));
    const share = (await context.app.api.post(`${bot.path}/shares`)).url.split('/').at(-1);
    const read = (route: string, format: string) =>
      context.app.fetch(`/api/v1${bot.path}/${route}?format=${format}&share=${share}`);

    expect((await (await read('revenue', 'json')).json()).rows).toEqual([
      { currency: 'XTR', payments: 1, payers: 1, payersMargin: 0 },
    ]);
    for (const route of ['revenue', 'revenue-days']) {
      for (const format of ['json', 'csv']) {
        const text = await (await read(route, format)).text();
        expect(text).toContain('XTR');
        expect(text).not.toContain('7391');
      }
    }
  });
});
