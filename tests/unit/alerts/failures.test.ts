import { createTranslator } from 'next-intl';
import { expect, test } from 'vitest';
import { wordFailure } from '@/lib/alerts/failure';
import { readFailure } from '@/lib/alerts/stored-failure';
import { failureInEnglish } from '@/lib/alerts/wording';
import english from '@/messages/en/alerts.json';
import chinese from '@/messages/zh-CN/alerts.json';

const inChinese = (failure) =>
  wordFailure(createTranslator({ locale: 'zh-CN', messages: chinese, namespace: 'failure' }), failure).join('');
const ENGLISH_WORDS = /[a-z]{2,} [a-z]{2,}/;

test('every cause and every advice has Chinese words', () => {
  const facts = { host: 'h.example', service: 'wecom', code: '1', refused: ['a@b'], reached: ['c@d'], quote: '原话' };
  const failures = [
    ...Object.keys(english.failure.causes).map((cause) => ({ ...facts, cause })),
    ...Object.keys(english.failure.advice).map((advice) => ({ ...facts, cause: 'chat_refused', advice })),
  ];
  for (const failure of failures) {
    expect(inChinese(failure)).toMatch(/\p{Script=Han}/u);
    expect(inChinese(failure)).not.toMatch(/failure\.|[{}]|undefined/);
    expect(inChinese(failure)).not.toMatch(ENGLISH_WORDS);
  }
});

test.each([
  ['The name h.example was not found.', 'name_not_found'],
  [
    'h.example is a private address. The operator can allow those with FOOTFALL_ALLOW_PRIVATE_FETCH=true.',
    'private_address',
  ],
  ['h.example could not be reached (ECONNREFUSED).', 'unreachable'],
  ['h.example could not be reached (the connection failed).', 'unreachable'],
  ['h.example:587 could not be reached (no answer in time).', 'timeout'],
  ['h.example did not answer within 15 s.', 'timeout'],
  ['h.example sent more than 1048576 bytes.', 'reply_too_large'],
  ['h.example answered 404.', 'http_status'],
  ['h.example answered 307. Redirects are not followed.', 'redirect'],
  ['h.example answered 404, and not as a Bot API server.', 'not_bot_api'],
  ['Telegram answered 400: Bad Request: chat not found', 'telegram_refused'],
  ['Telegram answered 400: Bad Request: group chat was upgraded to a supergroup chat', 'telegram_refused'],
  ['h.example:587 refused the user name and password.', 'mail_sign_in'],
  ['h.example:587 does not start with TLS. Does this port expect STARTTLS?', 'mail_not_tls'],
  ['h.example:465 did not finish within 15 s. Does this port expect TLS?', 'mail_timeout'],
  ['h.example:587 did not take the mail: 554', 'mail_refused'],
  ['Something went wrong. The server’s log has the cause.', 'internal'],
])('a row that holds "%s" is shown in Chinese', (stored, cause) => {
  const failure = readFailure(stored);
  expect(failure?.cause).toBe(cause);
  expect(inChinese(failure)).not.toMatch(ENGLISH_WORDS);
  expect(inChinese(failure).includes('h.example')).toBe(stored.includes('h.example'));
});

test('a refusal without words ends with its code', async () => {
  expect(await failureInEnglish({ cause: 'telegram_refused', code: '400' })).toBe('Telegram answered 400.');
});

test('words that cannot be explained are quoted, not lost', () => {
  expect(inChinese(readFailure('Telegram answered 400: something new'))).toContain('对方的原话：something new');
  expect(inChinese(readFailure('Of no known form'))).toContain('Of no known form');
});
