import { test as base, type BrowserContext } from '@playwright/test';
import { HLL_SECRET } from './fixed-secret';
import { startServer } from './server';

export { expect } from '@playwright/test';

export const OWNER = { email: 'owner@example.com', password: 'a long enough password' };

type Server = Awaited<ReturnType<typeof startServer>>;

/** The one-time link that a server without an owner printed. */
export async function setupLink(server: Server) {
  const link = /http:\S+\/join\/[\w-]+/;
  await server.waitForOutput(link);
  return link.exec(server.output())![0];
}

export async function createOwner(server: Server) {
  const token = (await setupLink(server)).split('/').at(-1);
  await server.api.post('/auth/join', { token, ...OWNER });
}

export async function signIn(context: BrowserContext, server: Server, account = OWNER) {
  const reply = await context.request.post(`${server.url}/api/v1/auth/sign-in`, {
    data: account,
    headers: { origin: server.url },
  });
  if (!reply.ok()) throw new Error(await reply.text());
}

/**
 * `server` is one built server with an owner, shared by the run, so tests add their own sites and bots.
 * `owner` is a page that is signed in to it. Paths in `goto` are relative to it.
 */
export const test = base.extend<{ owner: import('@playwright/test').Page }, { server: Server }>({
  server: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const server = await startServer({ env: { HLL_SECRET } });
      await createOwner(server);
      await use(server);
      await server.close();
    },
    { scope: 'worker', timeout: 120_000 },
  ],
  baseURL: ({ server }, use) => use(server.url),
  async owner({ page, context, server }, use) {
    await signIn(context, server);
    await use(page);
  },
});
