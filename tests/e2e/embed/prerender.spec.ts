import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { hashPage } from '@/lib/protocol/page';
import { findChromium } from '@/scripts/services';
import { CHROMIUM_FLAGS, expect, html, test } from '@/tests/support/embed';

// Chromium prerenders nothing while Playwright is attached, so here it runs alone and the pages drive themselves.
test('a prerendered page counts, and is read, only when it is opened', async ({ addSite }) => {
  const site = await addSite({ measureReading: true });
  const prerendered: string[] = [];
  let open: (response: Response) => void;
  const opening = new Promise<Response>((resolve) => (open = resolve));
  let leave: (response: Response) => void;
  const leaving = new Promise<Response>((resolve) => (leave = resolve));
  site.serve = (path, request) => {
    if (path === '/wait') return opening;
    if (path === '/stay') return leaving;
    if (path === '/prerendered') prerendered.push(new URL(request.url).search);
    if (path !== '/') {
      const tell = `fetch('/prerendered?' + location.pathname)`;
      return html(`${site.tag}<script>
        onload = () => setTimeout(() => document.prerendering && ${tell}, 200);
        document.onprerenderingchange = () => fetch('/stay').then(() => (location.href = 'about:blank'));
      </script>`);
    }
    return html(`<script type="speculationrules">{"prerender": [{"urls": ["/opened", "/never"]}]}</script>
      <script>fetch('/wait').then(() => (location.href = '/opened'))</script>`);
  };

  const profile = mkdtempSync(join(tmpdir(), 'footfall-chromium-'));
  const flags = ['--headless', '--no-sandbox', `--user-data-dir=${profile}`, ...CHROMIUM_FLAGS];
  const quiet = ['--disable-background-networking', '--disable-component-update', '--remote-debugging-port=0'];
  const chromium = spawn(findChromium()!, [...flags, ...quiet, site.url()], { stdio: 'ignore', detached: true });
  try {
    await expect.poll(() => prerendered.sort(), { timeout: 60_000 }).toEqual(['?/never', '?/opened']);
    expect(site.reports).toEqual([]);
    const report = await site.next(async () => open(new Response()));
    expect(report).toMatchObject({ status: 1, pageHash: hashPage('/opened'), timeToFirstByte: 1 });
    await site.expectTotals(1, 1);
    leave!(new Response());
    await expect.poll(async () => (await site.query('reading')).reading).toMatchObject({ measuredViews: 1 });
    expect(site.requests.filter(({ url }) => url.endsWith('/reading'))).toHaveLength(1);
  } finally {
    // The whole group, as Chromium's own processes would go on writing to the profile.
    process.kill(-chromium.pid!, 'SIGKILL');
    await once(chromium, 'exit');
    await rm(profile, { recursive: true, force: true, maxRetries: 5 });
  }
});
