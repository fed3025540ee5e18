import { expect, test } from 'vitest';
import { bestChannels, timesCost } from '@/lib/bots/model/best-channels';

const usd = (amount: number, margin = 0) => [{ currency: 'USD', amount, margin }];
const row = (name: string, fields = {}) => ({ name, users: 100, cameBack: { share: null, margin: null }, ...fields });
const ad = (name: string, fields = {}) => row(name, { cost: usd(100), ...fields });

test.each([
  ['is clearly dearer', { costPerPayer: usd(10, 3) }, 'good'],
  ['has a margin that touches', { costPerPayer: usd(10, 4) }, undefined],
  ['has no payer', { costPerPayerMissing: 'nobody' }, 'good'],
  ['cost at least more', { costPerPayerMissing: 'too_few', costPerPayerAtLeast: usd(7) }, 'good'],
  ['may have cost less', { costPerPayerMissing: 'too_few', costPerPayerAtLeast: usd(5) }, undefined],
  ['cannot be told', { costPerPayerMissing: 'too_few' }, undefined],
  [
    'was paid in another currency',
    { cost: [{ currency: 'XTR', amount: 9 }], costPerPayerMissing: 'nobody' },
    undefined,
  ],
  ['was free', { cost: usd(0), costPerPayer: usd(0) }, undefined],
])('an ad at 5 ±1 a payer, where its rival %s', (_, rival, best) => {
  const rows = [ad('rival', rival), ad('good', { costPerPayer: usd(5, 1) }), row('friends')];
  expect(bestChannels(rows).costPerPayer?.name).toBe(best);
});

test('no ad is best where nobody paid', () => {
  const rows = ['a', 'b'].map((name) => ad(name, { costPerPayerMissing: 'nobody' }));
  expect(bestChannels(rows).costPerPayer).toBeUndefined();
});

test('coming back is compared beyond the margins, and not for a handful of users or for the rest', () => {
  const back = (share: number, margin: number) => ({ cameBack: { share, margin } });
  const others = [row('poor', back(0.1, 0.05)), row('tiny', { users: 2, ...back(1, 0) }), row('other', back(0.9, 0))];
  expect(bestChannels([...others, row('good', back(0.3, 0.1))]).cameBack?.name).toBe('good');
  expect(bestChannels([...others, row('good', back(0.2, 0.1))]).cameBack).toBeUndefined();
});

test('the cheapest users are marked unless another ad did better', () => {
  const cheap = ad('cheap', { costPerUser: usd(1), costPerPayer: usd(50), cameBack: { share: 0.1, margin: 0 } });
  const bestBeside = (fields: object) =>
    bestChannels([cheap, ad('dear', { costPerUser: usd(2), ...fields })]).costPerUser;
  expect(bestBeside({})).toBe(cheap);
  expect(bestBeside({ costPerPayer: usd(90) })).toBe(cheap);
  expect(bestBeside({ costPerPayer: usd(5) })).toBeUndefined();
  expect(bestBeside({ cameBack: { share: 0.6, margin: 0 } })).toBeUndefined();
});

test('revenue is held against cost in the cost’s currency, and other currencies make that a lower bound', () => {
  const stars = [{ currency: 'XTR', amount: 50 }];
  expect(timesCost(ad('a', { revenue: usd(250) }))).toEqual({ times: 2.5, isLowerBound: false });
  expect(timesCost(ad('a', { revenue: [...stars, ...usd(250)] }))).toEqual({ times: 2.5, isLowerBound: true });
  for (const revenue of [[], stars]) expect(timesCost(ad('a', { revenue }))).toBeUndefined();
  expect(timesCost(row('a', { cost: [...usd(9), ...stars], revenue: usd(250) }))).toBeUndefined();
});
