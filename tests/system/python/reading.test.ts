import fc from 'fast-check';
import { expect, test } from 'vitest';
import { addresseeOf, readUpdate } from '@/sdk/src/read-update';
import { PYTHON, runPython } from '@/tests/support/python';

const KINDS = `message guest_message business_message business_connection subscription managed_bot callback_query
  inline_query chosen_inline_result shipping_query pre_checkout_query purchased_paid_media poll_answer message_reaction
  chat_join_request edited_message edited_channel_post edited_business_message channel_post chat_member
  message_reaction_count my_chat_member poll a_future_kind Not-a-kind 7`.split(/\s+/);

/** Where the two languages part ways: what is false, what is a whole number, and what can be a key. */
const damage = fc.oneof(
  fc.constantFrom<unknown>(null, true, false, 0, 1, -1, 1.5, 2 ** 53, 1e300, '', '1', 'private', [], {}, [{}]),
  fc.jsonValue({ maxDepth: 1 }),
);
const mostly = (usual: fc.Arbitrary<unknown>) => fc.oneof({ arbitrary: usual, weight: 9 }, damage);
const oneOf = (...values: unknown[]) => mostly(fc.constantFrom(...values));
const seldom = (value: fc.Arbitrary<unknown>) => fc.oneof({ arbitrary: fc.constant(undefined), weight: 11 }, value);
const fields = (shape: Record<string, fc.Arbitrary<unknown>>) => mostly(fc.record(shape));
const joined = (...parts: string[][]) =>
  fc.tuple(...parts.map((choices) => fc.constantFrom(...choices))).map((chosen) => chosen.join(''));

const SPACES = ['', ' ', ' ', '  ', '\n', '\u00a0', '\u3000', '\ufeff', '\u0085', '\u001f', '\u200b'];
const text = joined(
  ['/', '/', '/', '/', ' /', ''],
  [
    'start',
    'start',
    'start',
    'START',
    'help',
    'user_5000000000',
    'a12',
    'старт',
    'a٣٣٣',
    'x'.repeat(32),
    'x'.repeat(33),
  ],
  ['', '', '', '@test_bot', '@Test_Bot', '@another_bot', '@'],
  SPACES,
  ['', 'src_blog', 'ref-1', 'two words', 'é', 'x'.repeat(64), 'x'.repeat(65), '\ud800'],
  SPACES,
);
const writtenDate = joined(
  ['2025-03-10', '2025-03-10', '2024-02-29', '2025-02-29', '1969-12-31', '9999-12-31', '2025-13-01', '２０２５-03-10'],
  ['T', 'T', ' ', 't'],
  ['12:00', '23:59:59', '00:00:00.5', '12:00:00,123456789', '12:00:60', '12:60', '25:00', '12'],
  ['', '', 'Z', '+00:00', '+08', '-0530', '+23:59', '+24:00', '+08:60', 'Z\n'],
);
const date = mostly(fc.oneof(fc.nat(2_000_000_000), fc.nat().map(String), writtenDate));
const id = oneOf(1, 5_000_000_001, 5_000_000_001, 777_000, -100, 2 ** 53 - 1);
const person = fields({
  id,
  is_bot: oneOf(false, false, false, true, undefined),
  is_premium: oneOf(true, undefined),
  language_code: oneOf('en', 'pt-BR', 'zh-Hans-CN', 'e', 'en_US', 'en\n', '\u212ao', undefined),
});
const chatType = oneOf('private', 'private', 'sender', 'group', 'supergroup', 'channel', 'other');
const chat = fields({ id, type: chatType });
const sum = fields({
  currency: oneOf('XTR', 'XTR', 'USD', 'usd', 'USD\n', 'EURO'),
  total_amount: oneOf(0, 250, 250, 1e13, 1e13 + 1),
  invoice_payload: fc.constant('private'),
});
const body = fields({
  date,
  edit_date: date,
  from: fc.option(person, { nil: undefined }),
  from_user: fc.option(person, { nil: undefined }),
  user: person,
  chat: fc.option(chat, { nil: undefined }),
  chat_type: chatType,
  message: seldom(fields({ chat })),
  text: mostly(text),
  state: oneOf('failed', 'canceled'),
  new_chat_member: fields({ status: oneOf('kicked', 'member', 'left') }),
  successful_payment: fc.option(sum, { nil: undefined, freq: 2 }),
  refunded_payment: seldom(sum),
  ...Object.fromEntries(
    ['sender_chat', 'voter_chat', 'actor_chat', 'left_chat_member', 'chat_owner_left', 'sender_business_bot'].map(
      (name) => [name, seldom(fc.oneof(chat, damage))],
    ),
  ),
});
const kind = fc.oneof(
  fc.constantFrom('message', 'message', 'business_message', 'my_chat_member'),
  fc.constantFrom(...KINDS),
);
const update = fc
  .tuple(mostly(fc.nat()), fc.array(fc.tuple(kind, body), { minLength: 1, maxLength: 2 }))
  .map(([updateId, bodies]) => JSON.parse(JSON.stringify({ update_id: updateId, ...Object.fromEntries(bodies) })));

test.skipIf(!PYTHON)('footfall.py reads generated and damaged updates as the server does', async () => {
  const samples = fc.sample(fc.tuple(update, fc.constantFrom('test_bot', null)), 5_000);
  const expected = samples.map(([sample, username]) => {
    const facts = readUpdate(sample, username, true);
    return { ...facts, addressee: 'command' in facts && !username ? addresseeOf(sample) : undefined };
  });
  const read = await runPython('read_updates', samples);
  for (const [index, sample] of samples.entries()) expect(read[index], JSON.stringify(sample)).toEqual(expected[index]);

  // The samples must reach every fact, or agreeing would prove little.
  const facts = 'problem user missingUser at command startPayload addressee membership payment refund language chat';
  for (const fact of facts.split(' ')) expect(expected.filter((each) => each[fact]).length, fact).toBeGreaterThan(10);
});
