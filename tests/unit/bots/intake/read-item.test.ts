import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readEventItem, readUpdateItem } from '@/lib/bots/intake/read-item';
import { Refusal } from '@/lib/common/refusal';
import { readUpdate } from '@/sdk/src/read-update';

const [from, user] = [{ id: 1 }, { id: 2 }];
const body = { from, user, date: 100, edit_date: 200, message: { date: 50 } };
const read = (kind: string, fields = {}) => readUpdate({ update_id: 9, [kind]: { ...body, ...fields } });

describe('an update', () => {
  test.each([
    ['message guest_message business_message chat_join_request', 1, 100],
    [
      'callback_query inline_query chosen_inline_result shipping_query pre_checkout_query purchased_paid_media',
      1,
      undefined,
    ],
    ['poll_answer business_connection subscription', 2, undefined],
    ['message_reaction', 2, 100],
    ['edited_message edited_channel_post edited_business_message', undefined, 200],
    ['channel_post chat_member message_reaction_count my_chat_member', undefined, 100],
    ['poll chat_boost managed_bot not_invented_yet', undefined, undefined],
  ])('of kind %s has user %s and time %s', (kinds, user, at) => {
    for (const kind of kinds.split(' ')) expect(read(kind)).toEqual({ updateId: 9, kind, user, at });
  });

  test.each([
    ['message', { sender_chat: { id: -1 } }],
    ['poll_answer', { voter_chat: { id: -1 } }],
    ['message_reaction', { actor_chat: { id: -1 } }],
    ['message', { from: { id: 5, is_bot: true } }],
    ['message', { from: { id: 777_000, is_bot: false } }],
    ['message', { left_chat_member: from }],
    ['message', { left_chat_member: user }],
    ['message', { chat_owner_left: {} }],
    ['business_message', { chat: user, text: '/start ads' }],
    ['business_message', { chat: from, sender_business_bot: { id: 5, is_bot: true } }],
    ['subscription', { state: 'failed' }],
  ])('of kind %s with %j has no user, and lacks none', (kind, fields) => {
    expect({ ...read(kind, fields), at: undefined }).toEqual({ updateId: 9, kind });
  });

  test.each([
    ['message', { from: undefined }],
    ['message', { from: null, from_user: null, sender_chat: null }],
    ['callback_query', { from: {} }],
    ['poll_answer', { user: null }],
  ])('of kind %s with %j lacks its user', (kind, fields) => {
    expect({ ...read(kind, fields), at: undefined }).toEqual({ updateId: 9, kind, missingUser: true });
  });

  test.each([
    ['message', { from: undefined, from_user: { id: 3 }, sender_chat: null, left_chat_member: null }, 3],
    ['callback_query', { from: null, from_user: { id: 3, is_bot: false } }, 3],
    ['business_message', { chat: from, sender_business_bot: null }, 1],
    ['subscription', { state: 'canceled' }, 2],
  ])('of kind %s with %j has the user %d', (kind, fields, id) => {
    expect(read(kind, fields)).toMatchObject({ user: id });
  });

  test.each([
    1_741_469_400,
    '1741469400',
    '2025-03-08T21:30:00Z',
    '2025-03-09T00:30:00+03:00',
    '2025-03-08 21:30:00+00:00',
    '2025-03-08T21:30:00',
  ])('may be dated %j', (date) => {
    expect(read('message', { date })).toMatchObject({ at: 1_741_469_400 });
    expect(read('edited_message', { edit_date: date })).toMatchObject({ at: 1_741_469_400 });
  });

  test.each(['yesterday', '2025-02-30T00:00:00Z', {}])('dated %j is refused, and not taken for today’s', (date) => {
    expect(read('message', { date })).toEqual({ problem: expect.stringContaining('message.date') });
  });

  test.each([
    ['/start@another_bot ads', undefined, undefined],
    ['/help@my_bot_2', undefined, undefined],
    ['/start@My_Bot ads', '/start', 'ads'],
    ['/start ads', '/start', 'ads'],
  ])('to my_bot with the text %j has command %s and payload %s', (text, command, startPayload) => {
    const facts = readUpdate({ update_id: 9, message: { ...body, text } }, 'my_bot');
    expect(facts).toEqual({ updateId: 9, kind: 'message', user: 1, at: 100, command, startPayload });
  });

  test.each([
    ['/start', '/start', undefined],
    ['/start@my_bot a-B_9', '/start', 'a-B_9'],
    ['/start two words', '/start', undefined],
    [`/start ${'x'.repeat(65)}`, '/start', undefined],
    ['/Help me\nplease', '/help', undefined],
    ['/user_5000000000', '/user_#', undefined],
    ['/top10', '/top10', undefined],
    ['/etc/passwd', undefined, undefined],
    ['say /start', undefined, undefined],
  ])('with the text %j has command %s and payload %s', (text, command, startPayload) => {
    expect(read('message', { text })).toEqual({
      updateId: 9,
      kind: 'message',
      user: 1,
      at: 100,
      command,
      startPayload,
    });
  });

  const word = fc.constantFrom(
    ...Object.keys(body),
    'id',
    'is_bot',
    'from_user',
    'left_chat_member',
    'text',
    'chat',
    'type',
    'new_chat_member',
    'status',
    '__proto__',
  );
  const { value: nearlyRight } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      fc.jsonValue({ maxDepth: 1 }),
      fc.nat(),
      fc.stringMatching(/^\/start [a-z]{0,3}$/),
      fc.dictionary(word, tie('value')),
    ),
  }));
  const kind = fc.oneof(
    fc.constantFrom('message', 'poll_answer', 'my_chat_member', 'edited_message', 'constructor'),
    fc.string(),
  );
  const anyUpdate = fc.oneof(
    fc.jsonValue(),
    fc
      .tuple(fc.nat(), kind, fc.dictionary(word, nearlyRight))
      .map(([id, key, value]) => ({ [key]: value, update_id: id })),
  );

  test('of any shape is rejected, or gives what the events route reads alike', () => {
    const check = (update: unknown) => {
      const item = readUpdateItem(update);
      if (item instanceof Refusal) return expect(item.reason).toBe('malformed');
      expect(readEventItem(JSON.parse(JSON.stringify(item)))).toEqual({ ...item, user: item.user?.toString() });
    };
    fc.assert(
      fc.property(anyUpdate, (update) => void check(update)),
      { numRuns: 2_000 },
    );
  });
});

describe('an event', () => {
  test.each([
    '2025-03-09T00:30:00+03:00',
    '2025-03-09T00:30+0300',
    '2025-03-09T00:30:00+03',
    '2025-03-08T21:30:00.000000Z',
    1_741_469_400,
  ])('may be dated %s', (at) =>
    expect(readEventItem({ id: 'a', at })).toEqual({ id: 'a', kind: 'event', at: 1_741_469_400 }),
  );

  test.each([
    [{}, 'id'],
    [{ id: '' }, 'id'],
    [{ id: 'x'.repeat(257) }, 'id'],
    [{ id: 1, updateId: 1 }, 'not both'],
    [{ id: 1, user: 's:1' }, 'user'],
    [{ id: 1, user: 2 ** 53 }, 'user'],
    [{ id: 1, user: 1.5 }, 'user'],
    [{ id: 1, at: '2025-03-08T21:30:00' }, 'at'],
    [{ id: 1, at: '2025-02-30T00:00:00Z' }, 'at'],
    [{ id: 1, at: '2025-13-01T00:00:00Z' }, 'at'],
    [{ id: 1, kind: 'a\0b' }, 'kind'],
    [{ id: 1, channel: '\ud800' }, 'channel'],
    [{ id: 1, pseudonym: 'a'.repeat(64) }, 'fingerprint'],
    [[], 'object'],
  ])('%j is rejected for its %s', (event, word) => {
    expect(readEventItem(event)).toEqual(new Refusal('malformed', expect.stringContaining(word)));
  });

  test('is of its user, given as an id or a pseudonym, and only otherwise of its session', () => {
    const pseudonym = { pseudonym: 'a'.repeat(64), fingerprint: 'b'.repeat(16) };
    const read = [{ user: 7 }, pseudonym, {}].map((who) => readEventItem({ id: 1, session: 'x', ...who }));
    expect(read.map((item) => (item as { user?: string }).user)).toEqual(['7', undefined, 's:x']);
  });

  test('of any shape gives an item or a rejection', () => {
    const field = fc.constantFrom('user', 'session', 'at', 'kind', 'channel', 'command', 'dropped', '__proto__');
    const time = fc.stringMatching(/^\d{4}-\d\d-\d\dT\d\d:\d\d(Z|\+\d\d)$/);
    const event = fc
      .dictionary(field, fc.oneof(fc.jsonValue({ maxDepth: 1 }), time))
      .map((fields) => ({ id: 1, ...fields }));
    const isHandled = (value: unknown) => {
      const item = readEventItem(value);
      return item instanceof Refusal || (typeof item.kind === 'string' && !Number.isNaN(item.at));
    };
    fc.assert(fc.property(fc.oneof(fc.jsonValue(), event), isHandled), { numRuns: 2_000 });
  });
});
