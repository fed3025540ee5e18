import { connect, type Socket } from 'node:net';
import { resolveGuarded } from '@/lib/http/guarded-fetch';
import {
  DeliveryError,
  quoteWithout,
  SEND_TIMEOUT_MS,
  type Outgoing,
  type SendOptions,
  type SmtpTarget,
} from './channel';

/** Our own socket, to reach only the addresses that were checked and to end a server that drags its answers out. */
async function openSocket({ host, port }: SmtpTarget, allowPrivate: boolean): Promise<Socket> {
  const addresses = await resolveGuarded(host, allowPrivate);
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
        const cause = code === 'ABORT_ERR' ? 'no answer in time' : code;
        reject(new DeliveryError(`${host}:${port} could not be reached (${cause}).`));
      });
  });
}

function explain(error: unknown, { host, port, password }: SmtpTarget): DeliveryError {
  const { code, message } = error as NodeJS.ErrnoException;
  // A refused sign-in may quote the password in an encoding that we would not recognise.
  if (code === 'EAUTH') return new DeliveryError(`${host}:${port} refused the user name and password.`);
  if (message.includes('wrong version number')) {
    return new DeliveryError(`${host}:${port} does not start with TLS. Does this port expect STARTTLS?`);
  }
  if (/aborted/i.test(message)) {
    const seconds = SEND_TIMEOUT_MS / 1000;
    return new DeliveryError(`${host}:${port} did not finish within ${seconds} s. Does this port expect TLS?`);
  }
  return new DeliveryError(`${host}:${port} did not take the mail: ${quoteWithout([password], message)}`);
}

export async function sendByMail(target: SmtpTarget, message: Outgoing, options: SendOptions): Promise<void> {
  const { createTransport } = await import('nodemailer');
  const { host, port, security, user, password, from, to } = target;
  const connection = await openSocket(target, options.allowPrivate);
  try {
    await createTransport({
      connection,
      host,
      port,
      secure: security === 'tls',
      requireTLS: security === 'starttls',
      ignoreTLS: security === 'none',
      auth: user ? { user, pass: password } : undefined,
    }).sendMail({
      from: { name: 'Footfall', address: from },
      to,
      subject: message.title,
      text: message.body,
      messageId: `<${message.id}@${from.split('@')[1]}>`,
      headers: { 'Auto-Submitted': 'auto-generated' },
    });
  } catch (error) {
    throw explain(error, target);
  } finally {
    connection.destroy();
  }
}
