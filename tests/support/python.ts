/** Runs Python with footfall.py at hand, against servers on loopback. */
import { execFile } from 'node:child_process';
import { delimiter, join, resolve } from 'node:path';
import { text } from 'node:stream/consumers';
import { promisify } from 'node:util';
import { findProgram } from '@/scripts/services';
import { findPythonTools } from '@/scripts/test-python';
import type { App } from './app';
import { listenLocally } from './local-server';

const tools = findPythonTools();

export const PYTHON = findProgram(['python3']);
/** The oldest Python that python-telegram-bot 22 takes, with that library. */
export const PYTHON_WITH_LIBRARY = tools && join(tools, 'python');

/** `program` is the name of a module in support/python, or code. `given` arrives as JSON on standard input. */
export function startPython(program: string, given: unknown, python = PYTHON) {
  const env = {
    PATH: process.env.PATH,
    PYTHONPATH: [resolve('sdk/python'), resolve('tests/support/python')].join(delimiter),
    PYTHONDONTWRITEBYTECODE: '1',
    PYTHONUTF8: '1',
    no_proxy: '127.0.0.1',
  } as unknown as NodeJS.ProcessEnv;
  const options = { env, maxBuffer: 50_000_000, timeout: 100_000, killSignal: 'SIGKILL' } as const;
  const run = promisify(execFile)(python!, [/^\w+$/.test(program) ? '-m' : '-c', program], options);
  run.child.stdin!.end(JSON.stringify(given));
  return run;
}

/** Resolves to the JSON that the program printed. */
export async function runPython(...args: Parameters<typeof startPython>) {
  return JSON.parse((await startPython(...args)).stdout);
}

interface SeenRequest {
  path: string;
  headers: Record<string, string>;
  body: string;
}

type Intercept = (request: SeenRequest, pass: () => Promise<Response>) => Promise<Response | 'lost'>;

/** Puts `app` on a port, and notes each request. `intercept` may answer in its place, or lose its reply. */
export async function serveApp(app: Pick<App, 'fetch'>, intercept: Intercept = (_, pass) => pass()) {
  const requests: SeenRequest[] = [];
  const server = await listenLocally(async (incoming, outgoing) => {
    const request = {
      path: incoming.url!,
      headers: incoming.headers as SeenRequest['headers'],
      body: await text(incoming),
    };
    requests.push(request);
    const init = { method: incoming.method, headers: request.headers, body: request.body || undefined };
    const reply = await intercept(request, () => app.fetch(request.path, init));
    if (reply === 'lost') return void outgoing.destroy();
    outgoing.writeHead(reply.status, Object.fromEntries(reply.headers)).end(await reply.text());
  });
  return { ...server, requests };
}

/** The Bot API of a bot named test_bot, which gives out `updates` and notes what the bot says. */
export async function serveTelegram(updates: { update_id: number }[] = []) {
  const said: string[] = [];
  const server = await listenLocally(async (request, response) => {
    const fields = new URLSearchParams(await text(request));
    const answer = (result: unknown) => void response.end(JSON.stringify({ ok: true, result }));
    const method = request.url!.split('/').at(-1);
    if (method === 'getMe') return answer({ id: 1, is_bot: true, first_name: 'Test', username: 'test_bot' });
    if (method === 'sendMessage') {
      said.push(fields.get('text')!);
      return answer({ message_id: 1, date: 1, chat: { id: 1, type: 'private' } });
    }
    if (method !== 'getUpdates') return answer(true);
    const unseen = updates.filter((update) => update.update_id >= Number(fields.get('offset')));
    // With nothing to give, a long poll is left waiting.
    if (unseen.length || fields.get('timeout') === '0') answer(unseen);
  });
  return { ...server, said, baseUrl: `${server.url}/bot` };
}
