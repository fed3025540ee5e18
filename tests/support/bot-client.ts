/** Apart from bots.ts, which loads Vitest and the app, so that browser tests can use it. */
import type { App } from './app';
import { nextId } from './numbering';

export const NOW = Date.parse('2025-03-10T12:00:00Z');
export const HOUR = 3_600_000;
export const DAY = 24 * HOUR;

/** A private message as Telegram sends it. `at` is a time in any form that `Date` takes. */
export function message(user: number, { at = NOW as number | string, text = 'hello', id = nextId.update++ } = {}) {
  const from = { id: user, is_bot: false, first_name: 'A' };
  const date = Math.floor(new Date(at).getTime() / 1000);
  return { update_id: id, message: { message_id: 1, date, from, chat: { id: user, type: 'private' }, text } };
}

/** One message each from users `first` to `last`. */
export function messages(first: number, last: number, options = {}) {
  return Array.from({ length: last - first + 1 }, (_, index) => message(first + index, options));
}

/** Talks to one bot through `app`, which may be a real server. */
export function botClient(app: Pick<App, 'fetch' | 'api'>, { id, key }: { id: string; key: string }) {
  async function send(route: string, body: unknown, headers: object = { authorization: `Bearer ${key}` }) {
    const text = typeof body === 'string' ? body : JSON.stringify(body);
    const response = await app.fetch(`/api/v1/bots/${id}/${route}`, {
      method: 'POST',
      headers: { ...headers },
      body: text,
    });
    return { status: response.status, headers: response.headers, body: await response.json() };
  }
  const counted = (route: string) => async (body: unknown) => {
    const reply = await send(route, body);
    if (reply.status !== 200) throw new Error(`${route} answered ${reply.status}: ${JSON.stringify(reply.body)}`);
    return reply.body;
  };
  const get = (path: string, from = '2025-03-10', to = from) =>
    app.api.get(`/bots/${id}/${path}?from=${from}&to=${to}`);
  return {
    id,
    key,
    path: `/bots/${id}`,
    send,
    updates: counted('updates'),
    events: counted('events'),
    get,
    stats: (from?: string, to?: string) => get('stats', from, to),
    rows: async (facet: string, from?: string, to?: string) => (await get(`breakdown/${facet}`, from, to)).rows,
    months: async () => (await app.api.get(`/bots/${id}/months`)).rows,
  };
}

export async function addBot(app: Pick<App, 'fetch' | 'api'>, settings = {}) {
  return botClient(app, await app.api.post('/bots', { id: `bot${nextId.bot++}`, ...settings }));
}
