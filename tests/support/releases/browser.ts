import type { BrowserContext } from '@playwright/test';
import { browserHeaders } from '@/tests/support/reports';
import type { TestServer } from '@/tests/support/server';
import { KEPT_AT } from './kept';

/** More than the ten that the first filter takes. */
export const READ_PAGES = Array.from({ length: 12 }, (_, index) => `/post-${index}`);

const MARKUP = `<!doctype html><script defer src="/ff/t.js"></script>
  <span data-footfall-count="sitePv">…</span> <span id="busuanzi_value_page_pv">…</span>
  <button data-footfall="signup">Sign up</button>`;

/** A reader of `site`, which serves Footfall's routes as its own. `tracker` stands for a script that a cache has kept. */
export async function readerOf(context: BrowserContext, server: TestServer, site, tracker?: string) {
  const origin = `https://${site.domain}`;
  await context.clock.setFixedTime(KEPT_AT);
  await context.route('**', async (route) => {
    const request = route.request();
    const [, own] = request.url().split(`${origin}/ff/`);
    if (!own) return route.fulfill({ contentType: 'text/html; charset=utf-8', body: MARKUP });
    if (tracker && own === 't.js') return route.fulfill({ contentType: 'text/javascript', body: tracker });
    const init = { method: request.method(), headers: browserHeaders(site), body: request.postDataBuffer() };
    const reply = await server.fetch(`/s/${site.id}/${own}`, init);
    await route.fulfill({
      status: reply.status,
      contentType: reply.headers.get('content-type')!,
      body: await reply.text(),
    });
  });
  const page = await context.newPage();

  return {
    page,
    origin,
    /** Resolves to the status and detail of the page's report, once that is answered. */
    async visit(path: string) {
      const [reply] = await Promise.all([page.waitForResponse(/\/hit$/), page.goto(origin + path)]);
      const report = reply.request().postDataBuffer()!;
      return { status: report[0], detail: report[7] };
    },
  };
}
