import { connect, type Socket } from 'node:net';
import { resolveGuarded } from '@/lib/http/guarded-fetch';
import { DeliveryError, quoteWithout, type Advice, type Failure } from '@/lib/alerts/failure';
import { SEND_TIMEOUT_MS, type Outgoing, type SendOptions, type SmtpTarget } from './channel';
import { asDeliveryError } from './post-json';

/** What nodemailer adds to its errors, and to its result where only some recipients were refused. */
interface Refusals {
  rejected?: string[];
  rejectedErrors?: { response?: string }[];
}

type MailError = NodeJS.ErrnoException & Refusals & { command?: string };

/** Our own socket, to reach only the addresses that were checked and to end a server that drags its answers out. */
async function openSocket({ host, port }: SmtpTarget, allowPrivate: boolean): Promise<Socket> {
  const addresses = await resolveGuarded(host, allowPrivate).catch((error: unknown) => {
    throw asDeliveryError(error, host);
  });
  return new Promise((resolve, reject) => {
    const socket: Socket = connect({
      host,
      port,
      autoSelectFamily: true,
      lookup: (_host, _options, answer) => answer(null, addresses),
      signal: AbortSignal.timeout(SEND_TIMEOUT_MS),
    })
      .on('connect', () => resolve(socket))
      .on('error', ({ code }: NodeJS.ErrnoException) => {
        const cause = code === 'ABORT_ERR' ? 'timeout' : 'unreachable';
        reject(new DeliveryError({ cause, host: `${host}:${port}`, code }));
      });
  });
}

function adviceFor({ code, command, message }: MailError): Advice | undefined {
  if (/certificate/i.test(message)) return 'mail_certificate';
  if (code === 'ETLS' && command === 'STARTTLS') return 'mail_starttls';
  return command === 'MAIL FROM' ? 'mail_sender' : undefined;
}

function explain(error: MailError, target: SmtpTarget): Failure {
  const host = `${target.host}:${target.port}`;
  // A refused sign-in may quote the password in an encoding that we would not recognise.
  if (error.code === 'EAUTH') return { cause: 'mail_sign_in', host };
  if (error.message.includes('wrong version number')) return { cause: 'mail_not_tls', host };
  if (/aborted/i.test(error.message)) return { cause: 'mail_timeout', host };
  return {
    cause: 'mail_refused',
    host,
    quote: quoteWithout([target.password], error.message),
    advice: adviceFor(error),
  };
}

const distinct = (texts: string[]): string[] => [...new Set(texts)];

/** A 4xx is for now and a 5xx for good. No one advice fits a mix of them. */
function recipientAdvice(replies: string[]): Advice | undefined {
  const deferred = replies.filter((reply) => reply.startsWith('4')).length;
  if (deferred === 0) return 'mail_recipient';
  return deferred === replies.length ? 'mail_deferred' : undefined;
}

/** nodemailer reports an address as it sent it, which may be in other letter case or in quotes. */
function isAmong(addresses: string[], address: string): boolean {
  const plain = (text: string): string => text.replaceAll('"', '').toLowerCase();
  return addresses.some((each) => plain(each) === plain(address));
}

async function transmit(
  target: SmtpTarget,
  recipients: string[],
  message: Outgoing,
  allowPrivate: boolean,
): Promise<Refusals> {
  const { createTransport } = await import('nodemailer');
  const { host, port, security, user, password, from, to } = target;
  const { title, body } = await message.word();
  const connection = await openSocket(target, allowPrivate);
  try {
    return await createTransport({
      connection,
      host,
      port,
      secure: security === 'tls',
      requireTLS: security === 'starttls',
      ignoreTLS: security === 'none',
      auth: user ? { user, pass: password } : undefined,
    }).sendMail({
      envelope: { from, to: recipients },
      from: { name: 'Footfall', address: from },
      to,
      subject: title,
      text: body,
      messageId: `<${message.id}@${from.split('@')[1]}>`,
      headers: { 'Auto-Submitted': 'auto-generated' },
    });
  } catch (thrown) {
    const error = thrown as MailError;
    if (error.command === 'RCPT TO' && error.rejected) return error;
    throw new DeliveryError(explain(error, target));
  } finally {
    connection.destroy();
  }
}

/** Writes to those who do not have the message yet, and fails unless all of them are taken. */
export async function sendByMail(target: SmtpTarget, message: Outgoing, options: SendOptions): Promise<void> {
  const waiting = target.to.filter((address) => !isAmong(message.reached, address));
  if (!waiting.length) return;
  const { rejected = [], rejectedErrors = [] } = await transmit(target, waiting, message, options.allowPrivate);
  if (!rejected.length) return;
  const replies = rejectedErrors.map(({ response = '' }) => response);
  throw new DeliveryError({
    cause: 'recipients_refused',
    host: `${target.host}:${target.port}`,
    code: distinct(replies.map((reply) => reply.slice(0, 3))).join(', '),
    quote: quoteWithout([target.password], distinct(replies.map((reply) => reply.slice(4))).join('; ')),
    advice: recipientAdvice(replies),
    refused: rejected,
    reached: [...message.reached, ...waiting.filter((address) => !isAmong(rejected, address))],
  });
}
