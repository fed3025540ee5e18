import { execFileSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { startFootfallHost, type FootfallHost } from '@/tests/support/footfall-host';
import { projectWithSdk } from '@/tests/support/installed-sdk';

const typed = `import { currentCounts } from 'footfall-sdk';
  import { trackEvent, useFootfall } from 'footfall-sdk/react';
  import { useFootfall as useInVue } from 'footfall-sdk/vue';
  export * as telegram from 'footfall-sdk/telegram';
  export const views: (number | undefined)[] = [currentCounts()?.sitePv, useFootfall()?.pagePv, useInVue().value?.pageUv];
  // @ts-expect-error
  useFootfall()?.nonsense;
  trackEvent('purchase', { amount: 29.9, currency: 'USD' });
  // @ts-expect-error
  trackEvent('purchase', { amount: 29.9 });`;

const render = `const { createElement } = await load('react');
  const { createSSRApp, h } = await load('vue');
  const [react, vue, telegram] = await Promise.all(['react', 'vue', 'telegram'].map((name) => load('footfall-sdk/' + name)));
  react.trackEvent('signup');
  const InReact = () => createElement('b', null, react.useFootfall('/t.js')?.pagePv ?? 'none');
  const inVue = createSSRApp({ setup() { const counts = vue.useFootfall('/t.js'); return () => h('i', counts.value?.pagePv ?? 'none') } });
  console.log((await load('react-dom/server')).renderToString(createElement(InReact)));
  console.log(await (await load('vue/server-renderer')).renderToString(inVue));
  console.log(Object.keys(telegram).length > 0);`;

describe('the SDK as an instance serves it', () => {
  let host: FootfallHost;
  let folder: string;
  const node = (...args: string[]) => execFileSync(process.execPath, args, { cwd: folder, encoding: 'utf8' });

  beforeAll(async () => {
    host = await startFootfallHost();
    folder = await projectWithSdk('package', host.url, {
      'render.mjs': `const load = (name) => import(name); ${render}`,
      'render.cjs': `(async (load) => { ${render} })(require)`,
      'typed.mts': typed,
      'typed.cts': typed,
      'tsconfig.json': JSON.stringify({
        compilerOptions: { module: 'node16', strict: true, noEmit: true, skipLibCheck: true, types: [] },
      }),
    });
  });
  afterAll(() => host.close());

  it('installs with no registry and no dependency', () => {
    expect(readdirSync(join(folder, 'node_modules')).filter((name) => !name.startsWith('.'))).toEqual(['footfall-sdk']);
  });

  it.each(['render.mjs', 'render.cjs'])('renders on a server from %s', (file) => {
    expect(node(file)).toBe('<b>none</b>\n<i>none</i>\ntrue\n');
  });

  it('has types for both module formats', () => {
    expect(node(resolve('node_modules/typescript/bin/tsc'))).toBe('');
  });
});
