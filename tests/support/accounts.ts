import { createInvitation } from '@/lib/accounts/invitations';
import { apiClient } from './api-client';
import type { App } from './app';

export const PASSWORD = 'a long enough password';

export function cookieOf(headers: Headers) {
  return headers
    .getSetCookie()
    .map((cookie) => cookie.split(';')[0])
    .join('; ');
}

/** Calls as one of Footfall's own pages makes them. */
export function browserClient(app: App, cookie = '', address = '127.0.0.1') {
  const fetch = (path, init) => app.fetch(path, init, { address, viaTrustedProxy: false });
  return apiClient(fetch, { origin: 'http://footfall.test', ...(cookie && { cookie }) });
}

export async function invite(app: App, role, resources = []) {
  return (await createInvitation(await app.runtime.accounts(), { role, note: '', resources })).token;
}

/** Makes an account through an invitation, and gives a client that is signed in to it. */
export async function signUp(app: App, role, email: string, resources = []) {
  const token = await invite(app, role, resources);
  const reply = await browserClient(app).send('POST', '/auth/join', { token, email, password: PASSWORD });
  if (reply.status !== 201) throw new Error(JSON.stringify(reply.body));
  const cookie = cookieOf(reply.headers);
  return { ...browserClient(app, cookie), cookie };
}

export function tokenClient(app: App, token: string) {
  return apiClient(app.fetch, { authorization: `Bearer ${token}` });
}
