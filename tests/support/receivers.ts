/** Stand-ins on loopback for Telegram, webhook receivers and mail servers. No test may send an alert anywhere else. */
import { once } from 'node:events';
import type { IncomingHttpHeaders } from 'node:http';
import { text } from 'node:stream/consumers';
import { SMTPServer } from 'smtp-server';
import { listenLocally } from './local-server';

export const BOT_TOKEN = '123456:stand-in-token-0123456789';

interface Answer {
  status: number;
  body?: string;
  headers?: Record<string, string>;
}

/** Answers as the Bot API does, unless `answers` holds something else to say first. */
export async function startHttpReceiver(port = 0) {
  const requests: { path: string; headers: IncomingHttpHeaders; raw: string; json: ReturnType<typeof JSON.parse> }[] =
    [];
  const answers: Answer[] = [];
  const { url, close } = await listenLocally(async (request, response) => {
    const raw = await text(request);
    requests.push({ path: request.url!, headers: request.headers, raw, json: JSON.parse(raw) });
    const { status, body, headers } = answers.shift() ?? { status: 200, body: '{"ok":true}' };
    response.writeHead(status, headers).end(body);
  }, port);
  return {
    url,
    requests,
    answers,
    webhook: { kind: 'webhook', url: `${url}/hooks/secret-path` },
    telegram: { kind: 'telegram', botToken: BOT_TOKEN, chatId: '-1001234', apiUrl: url },
    close,
  };
}

export const MAIL_PASSWORD = 'stand-in mail password';

export async function startMailReceiver(options = {}) {
  const mails: { to: string[]; raw: string }[] = [];
  const passwords: string[] = [];
  /** The reply code for each recipient that is refused. */
  const refusals = new Map<string, number>();
  const server = new SMTPServer({
    allowInsecureAuth: true,
    disableReverseLookup: true,
    logger: false,
    onAuth({ username, password }, _session, answer) {
      passwords.push(password);
      if (password === MAIL_PASSWORD) answer(null, { user: username });
      else answer(new Error(`Wrong password ${password}`));
    },
    onRcptTo({ address }, _session, answer) {
      const responseCode = refusals.get(address);
      answer(responseCode && Object.assign(new Error('Mailbox unavailable'), { responseCode }));
    },
    async onData(stream, { envelope }, answer) {
      mails.push({ to: envelope.rcptTo.map(({ address }) => address), raw: await text(stream) });
      answer();
    },
    ...options,
  }).on('error', () => {});
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const target = {
    kind: 'smtp',
    host: '127.0.0.1',
    port: server.server.address().port,
    security: 'none',
    user: 'footfall',
    password: MAIL_PASSWORD,
    from: 'footfall@example.com',
    to: ['owner@example.com', 'team@example.com'],
  };
  return { mails, passwords, refusals, target, close: () => new Promise((resolve) => server.close(resolve)) };
}

export type HttpReceiver = Awaited<ReturnType<typeof startHttpReceiver>>;
export type MailReceiver = Awaited<ReturnType<typeof startMailReceiver>>;
