/** Real routers from npm, with the SDK installed from the instance and, for Next, the install page's own recipe. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import type { Page } from '@playwright/test';
import { build } from 'esbuild';
import { recipes } from '@/components/sites/install/snippets';
import { freePort } from '@/scripts/services';
import { expect, html, script, test } from '@/tests/support/embed';
import { projectWithSdk } from '@/tests/support/installed-sdk';

const follow = (page: Page, name: string) => page.getByRole('link', { name, exact: true }).click();

test('Next.js App Router in StrictMode', async ({ page, host, addSite }) => {
  test.slow();
  const site = await addSite({ domain: '127.0.0.1', publicCounts: true, labels: ['event'] });
  const recipe = recipes({ baseUrl: site.footfall, siteId: site.id }).next.filter(({ file }) => file);
  const folder = await projectWithSdk('next', host.url, {
    ...Object.fromEntries(recipe.map(({ file, code }) => [file, code])),
    'next.config.mjs': `export default { reactStrictMode: true, turbopack: { root: ${JSON.stringify(process.cwd())} } }`,
    'postcss.config.json': '{ "plugins": {} }',
    // The development server would ask npm for Next's latest version.
    'offline.cjs': `const { fetch } = globalThis;
      globalThis.fetch = (to, ...rest) => (/^https:/.test(to) ? Promise.reject(new Error('Offline')) : fetch(to, ...rest));`,
    'app/[name]/page.jsx': `'use client';
      import Link from 'next/link';
      import { use, useEffect } from 'react';
      import { trackEvent } from 'footfall-sdk/react';
      import { Views } from '../views';
      export default function Page({ params }) {
        useEffect(() => { if (!window.mounts) trackEvent('early'); window.mounts = (window.mounts ?? 0) + 1 }, []);
        return <main><h1>{use(params).name}</h1><Link href="/b">b</Link> <Link href="/b?tab=2">tab</Link> <Views /></main>;
      }`,
  });

  // StrictMode mounts twice only in development.
  const port = await freePort();
  const command = [`${process.cwd()}/node_modules/next/dist/bin/next`, 'dev', '-H', '127.0.0.1', '-p', `${port}`];
  const env = { ...process.env, NEXT_TELEMETRY_DISABLED: '1', NODE_OPTIONS: '--require ./offline.cjs' };
  const next = spawn(process.execPath, command, { cwd: folder, env, stdio: ['ignore', 'ignore', 'inherit'] });
  try {
    const address = `http://127.0.0.1:${port}/a`;
    const rendered = () => fetch(address).then((response) => response.text(), String);
    await expect.poll(rendered, { timeout: 240_000 }).toContain('<span>…<!-- --> views</span>');

    await page.goto(address);
    await expect(page.locator('main span')).toHaveText('1 views');
    expect(await page.evaluate('window.mounts')).toBe(2);
    await site.next(() => follow(page, 'b'));
    await follow(page, 'tab');
    await page.waitForURL(/tab=2/);
    await page.evaluate('history.go(-2)');
    await expect(page.locator('main span')).toHaveText('2 views');
    await site.expectViews(page, ['/a', '/b', '/a']);
    await expect(page.locator(`script[src="${site.src}"]`)).toHaveCount(1);
    expect((await site.query('breakdown/event')).rows).toMatchObject([{ name: 'early', count: 1 }]);
  } finally {
    await page.close();
    next.kill();
    await once(next, 'exit');
  }
});

test('Vue Router in history and hash mode', async ({ page, host, addSite }) => {
  const folder = await projectWithSdk('vue', host.url, {
    'main.js': `import { createApp, h } from 'vue';
      import { createRouter, createWebHashHistory, createWebHistory, RouterLink, RouterView } from 'vue-router';
      import { useFootfall } from 'footfall-sdk/vue';
      const router = createRouter({
        history: settings.prefix ? createWebHashHistory() : createWebHistory(),
        routes: [
          { path: '/', redirect: '/a' },
          { path: '/old', redirect: '/b' },
          { path: '/:name', component: { setup: () => (useFootfall(settings.src), () => h('p')) } },
        ],
      });
      createApp({
        setup() {
          const counts = useFootfall(settings.src);
          const links = ['/old', '/b?tab=2'].map((to) => h(RouterLink, { to }, () => to));
          return () => [...links, h(RouterView), h('b', counts.value?.pagePv ?? '…')];
        },
      }).use(router).mount('main');`,
  });
  const { outputFiles } = await build({ entryPoints: [`${folder}/main.js`], bundle: true, write: false });

  for (const prefix of ['', '/#']) {
    const site = await addSite({ publicCounts: true });
    const settings = `<script>settings = ${JSON.stringify({ prefix, src: site.src })}</script>`;
    site.serve = (path) =>
      path === '/main.js'
        ? script(outputFiles[0]!.text)
        : html(`${settings}<main></main><script src="/main.js"></script>`);
    await site.visit(page, '/');
    await expect(page.locator('b')).toHaveText('1');
    await site.next(() => follow(page, '/old'));
    await follow(page, '/b?tab=2');
    await page.waitForURL(/tab=2/);
    await page.evaluate('history.go(-2)');
    await expect(page.locator('b')).toHaveText('2');
    await site.expectViews(
      page,
      ['/a', '/b', '/a'].map((path) => prefix + path),
    );
    await expect(page.locator(`script[src="${site.src}"]`)).toHaveCount(1);
  }
});

test('Turbo, which runs the script again on each visit', async ({ page, addSite }) => {
  const site = await addSite({ publicCounts: true });
  const turbo = readFileSync('node_modules/@hotwired/turbo/dist/turbo.es2017-umd.js', 'utf8');
  site.serve = (path) =>
    path === '/turbo.js'
      ? script(turbo)
      : html(`<head><script src="/turbo.js"></script></head>
          <body><a href="/a">a</a> <a href="/b">b</a> <b id="busuanzi_value_page_pv">…</b>${site.tag}</body>`);
  await site.visit(page, '/a');
  await page.evaluate('window.sameDocument = true');
  const steps = [() => follow(page, 'b'), () => follow(page, 'a'), () => page.goBack(), () => follow(page, 'a')];
  for (const [index, step] of steps.entries()) {
    await site.next(step);
    await expect(page.locator('b')).toHaveText(`${[1, 2, 2, 3][index]}`);
  }
  await site.expectViews(page, ['/a', '/b', '/a', '/b', '/a']);
  expect(await page.evaluate('window.sameDocument')).toBe(true);
});
