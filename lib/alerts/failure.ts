/** Why a message did not arrive, as facts, so that each reader gets it in their own language. */
import type { _Translator } from 'next-intl';
import type english from '@/messages/en/alerts.json';
import type { ChatService } from './channels/channel';

type FailureWords = typeof english.failure;

/** What to do about a refusal, where the other side's code says what is wrong. */
export type Advice = keyof FailureWords['advice'];

/** Safe to store and show. Each cause has the facts that its sentence in `messages/` names. */
export interface Failure {
  cause: keyof FailureWords['causes'];
  host?: string;
  service?: ChatService;
  /** The HTTP status, or the system's or the service's error code. */
  code?: string;
  advice?: Advice;
  /** The other side's own words. */
  quote?: string;
  /** Mail recipients that were refused, and those that have the message. */
  refused?: string[];
  reached?: string[];
}

export class DeliveryError extends Error {
  constructor(
    readonly failure: Failure,
    readonly retryAfterSeconds = 0,
  ) {
    super(failure.cause);
  }
}

const MAX_QUOTE_LENGTH = 200;

/** Another server's words, made fit to repeat: an error page may echo the credentials it was sent. */
export function quoteWithout(secrets: readonly (string | undefined)[], text: string): string {
  const hidden = secrets.reduce<string>((rest, secret) => (secret ? rest.replaceAll(secret, '…') : rest), text);
  return hidden
    .replace(/[\p{Cc}\s]+/gu, ' ')
    .trim()
    .slice(0, MAX_QUOTE_LENGTH);
}

/** What happened, and then what to do, if that is known. */
export function wordFailure(
  t: _Translator<Pick<typeof english, 'failure'>, 'failure'>,
  failure: Failure,
): [string, ...string[]] {
  const { cause, host = '', service, code = '', advice, quote = '', refused = [], reached = [] } = failure;
  const happened = t(`causes.${cause}`, {
    host,
    code,
    hasCode: code ? 'yes' : 'no',
    quote,
    service: service ? t(`services.${service}`) : '',
    // Chinese leaves out the other side's English where the advice says the same.
    quoteIs: !quote ? 'empty' : advice ? 'explained' : 'unexplained',
    refused: refused.join(', '),
    reached: reached.join(', '),
    reachedCount: reached.length,
  });
  return advice ? [happened, t(`advice.${advice}`)] : [happened];
}
