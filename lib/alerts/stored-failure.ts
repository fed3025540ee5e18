/** Rows from before failures were stored as facts hold one of a fixed set of English sentences. */
import { telegramAdvice } from './channels/telegram';
import type { Failure } from './failure';

/** Each group is named after a fact of `Failure`. These match stored rows, so they never follow a change of wording. */
const OLD_SENTENCES: [Failure['cause'], RegExp][] = [
  ['name_not_found', /^The name (?<host>\S+) was not found\./],
  ['private_address', /^(?<host>\S+) is a private address\./],
  ['timeout', /^(?<host>\S+) (did not answer within|could not be reached \(no answer in time)/],
  ['unreachable', /^(?<host>\S+) could not be reached \((?<code>[A-Z_\d]*)/],
  ['reply_too_large', /^(?<host>\S+) sent more than/],
  ['telegram_refused', /^Telegram answered (?<code>\d+): (?<quote>.*)/],
  ['not_bot_api', /^(?<host>\S+) answered (?<code>\d+), and not as a Bot API server/],
  ['redirect', /^(?<host>\S+) answered (?<code>3\d\d)\./],
  ['http_status', /^(?<host>\S+) answered (?<code>\d+)\./],
  ['mail_sign_in', /^(?<host>\S+) refused the user name and password/],
  ['mail_not_tls', /^(?<host>\S+) does not start with TLS/],
  ['mail_timeout', /^(?<host>\S+) did not finish within/],
  ['mail_refused', /^(?<host>\S+) did not take the mail: (?<quote>.*)/],
  ['credentials_unreadable', /^The credentials cannot be read/],
  ['internal', /^Something went wrong\./],
];

export function readFailure(stored: string | null): Failure | null {
  if (stored === null) return null;
  if (stored.startsWith('{')) return JSON.parse(stored);
  for (const [cause, sentence] of OLD_SENTENCES) {
    const match = sentence.exec(stored);
    if (!match) continue;
    const failure: Failure = { cause, ...match.groups };
    if (cause !== 'telegram_refused') return failure;
    return { ...failure, advice: telegramAdvice(Number(failure.code), failure.quote ?? '') };
  }
  return { cause: 'other', quote: stored };
}
