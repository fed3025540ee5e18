import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readEventItem } from '@/lib/bots/intake/read-item';
import { readUpdate } from '@/sdk/src/read-update';

const from = { id: 1, language_code: 'zh-Hans', is_premium: true };
const sum = { currency: 'XTR', total: 5 };
const paid = { currency: 'XTR', total_amount: 5, invoice_payload: 'order', telegram_payment_charge_id: 'charge' };

describe('an update', () => {
  const read = (kind: string, body: object, withAudience = false) =>
    readUpdate({ update_id: 9, [kind]: { from, ...body } }, undefined, withAudience);

  test('gives a payment’s currency and total, and nothing else of it', () => {
    expect(read('message', { successful_payment: paid })).toEqual({
      updateId: 9,
      kind: 'message',
      user: 1,
      payment: sum,
    });
    expect(read('message', { refunded_payment: paid }, true)).toEqual({ updateId: 9, kind: 'message', refund: sum });
  });

  test.each([
    ['pre_checkout_query', paid],
    ['edited_message', { successful_payment: paid }],
    ['business_message', { successful_payment: paid }],
    ['message', { invoice: paid }],
    ['message', { reply_to_message: { successful_payment: paid } }],
    ['message', { successful_payment: null, refunded_payment: null }],
    ['message', { successful_payment: { ...paid, total_amount: -5 } }],
    ['message', { successful_payment: { ...paid, currency: 'order 17' } }],
  ])('of kind %s with %j is no payment', (kind, body) => {
    expect(read(kind, body)).toEqual(read(kind, {}));
  });

  test.each([
    ['message', { chat: { type: 'private' } }, 'private'],
    ['message', { chat: { type: 'supergroup' } }, 'group'],
    ['callback_query', { message: { chat: { type: 'channel' } } }, 'channel'],
    ['callback_query', { inline_message_id: 'a' }, undefined],
    ['inline_query', { chat_type: 'sender' }, 'private'],
    ['message', { chat: { type: 'constructor' } }, undefined],
  ])('of kind %s with %j has the chat %s, where the audience is asked for', (kind, body, chat) => {
    const facts = { updateId: 9, kind, user: 1 };
    expect(read(kind, body, true)).toEqual({ ...facts, language: 'zh-hans', premium: true, chat });
    expect(read(kind, body)).toEqual(facts);
  });
});

describe('an event', () => {
  const read = (fields: object) => readEventItem({ id: 1, ...fields }, { measureAudience: true });

  test.each([
    [{ amount: 5 }, /^currency is required/],
    [{ currency: 'USD' }, /^amount is required/],
    [{ amount: '5', currency: 'USD' }, /must be a number.*without quotes/],
    [{ amount: -5, currency: 'USD' }, /from 0 to 1000000000/],
    [{ amount: 1e9 + 1, currency: 'USD' }, /from 0 to 1000000000/],
    [{ amount: 5, currency: 'USDT' }, /three letters/],
    [{ amount: 5, currency: 840 }, /three letters/],
    [{ payment: { currency: 'XTR', total: 1.5 } }, /^payment must be/],
    [{ refund: 5 }, /^refund must be/],
    [{ payment: sum, refund: sum }, /only one of/],
    [{ amount: 5, currency: 'XTR', payment: sum }, /only one of/],
    [{ credit: sum }, /^fromChannel is required/],
    [{ payment: sum, fromChannel: 'a\nb' }, /^fromChannel must be/],
    [{ tracked: 'yes' }, /^tracked must be/],
    [{ language: 'en_US' }, /^language must be/],
    [{ premium: 1 }, /^premium must be/],
    [{ chat: 'supergroup' }, /^chat must be/],
  ])('with %j has a flaw that names the cause', (fields, flaw) => {
    expect(read(fields)).toMatchObject({ id: '1', flaw: expect.stringMatching(flaw) });
  });

  test('takes null for absent, and none of the names that the server uses inside', () => {
    const money = { currency: 'USD', minor: -1 };
    expect(read({ amount: null, currency: null, payment: null, paid: money, flaw: 'x' })).toEqual({
      id: '1',
      kind: 'event',
    });
  });

  test('gives only whole sums from 0 in currencies of three capitals, whatever it holds', () => {
    const value = fc.oneof(fc.jsonValue(), fc.double(), fc.nat(), fc.constantFrom('usd', 'XTR', 'MGA'));
    const given = fc.oneof(value, fc.record({ currency: value, total: value }));
    const fields = { amount: value, currency: value, payment: given, refund: given, credit: given, fromChannel: value };
    fc.assert(
      fc.property(fc.record(fields, { requiredKeys: [] }), (event) => {
        const { paid, refunded, credited } = read(event) as Record<string, never>;
        const sums = [paid, refunded, credited].filter(Boolean);
        expect(sums.length).toBeLessThan(2);
        for (const { currency, minor } of sums) {
          expect([/^[A-Z]{3}$/.test(currency), Number.isSafeInteger(minor), minor >= 0]).toEqual([true, true, true]);
        }
      }),
      { numRuns: 1_000, seed: 1 },
    );
  });
});
