/** Each test holds one assumption of lib/server/next-internals.mjs against the installed Next and its build. */
import { spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { hasNextBuild, LOW_MEMORY_BUILD, NEXT_COMMAND } from '@/lib/server/next-internals.mjs';
import config from '@/next.config';
import { startServer } from '@/tests/support/server';

function filesIn(folder: string, name: RegExp) {
  const files = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((file) => name.test(file));
  expect(files, `Next has no ${name} in ${folder}`).not.toEqual([]);
  return files.map((file) => join(folder, file));
}

test('the command and the build are where they are looked for', () => {
  expect(existsSync(NEXT_COMMAND), `Next's command is no longer ${NEXT_COMMAND}`).toBe(true);
  expect(hasNextBuild('.'), 'Next no longer writes BUILD_ID and required-server-files.json in .next').toBe(true);
});

test('Turbopack knows the variables that limit its memory', () => {
  const binary = readFileSync(filesIn('node_modules/@next', /\.node$/)[0]!);
  for (const variable of Object.keys(LOW_MEMORY_BUILD)) {
    // The allocator puts its prefix before an option's name as it runs.
    const name = variable.startsWith('MIMALLOC_') ? variable.replace('MIMALLOC_', '').toLowerCase() : variable;
    expect(binary.includes(name), `Turbopack no longer reads ${variable}`).toBe(true);
  }
});

test('Next starts with the built configuration, and reads no other', () => {
  const root = mkdtempSync(join(tmpdir(), 'footfall-next-'));
  onTestFinished(() => rmSync(root, { recursive: true }));
  symlinkSync(resolve('.next'), join(root, '.next'));
  writeFileSync(join(root, 'next.config.js'), 'throw new Error("The configuration file was read.");');
  const script = `
    import { adoptBuiltConfig } from './lib/server/next-internals.mjs';
    adoptBuiltConfig(process.argv[1], '');
    const { default: next } = await import('next');
    await next({ dir: process.argv[1], dev: false }).prepare().catch(() => process.exit(1));
    process.exit(0);`;
  const { status, stderr } = spawnSync(process.execPath, ['--input-type=module', '-e', script, root], {
    env: { ...process.env, NODE_ENV: 'production', NEXT_TELEMETRY_DISABLED: '1' },
    encoding: 'utf8',
  });
  expect(status, `Next no longer starts from __NEXT_PRIVATE_STANDALONE_CONFIG alone:\n${stderr}`).toBe(0);
});

test('external packages are imported by their plain names', () => {
  const hashed = new RegExp(`["'](${config.serverExternalPackages!.join('|')})-[\\da-f]{8,}`);
  const left = filesIn('.next/server', /\.js$/).flatMap((file) => hashed.exec(readFileSync(file, 'utf8'))?.[0] ?? []);
  expect(left, 'Turbopack names external packages in a way that unlinkExternals misses').toEqual([]);
  expect(existsSync('.next/node_modules'), 'unlinkExternals has left links, which npm pack drops').toBe(false);
});

test('Turbopack’s loader takes its path from the global that is set before it', () => {
  for (const file of filesIn('.next/static/chunks', /^turbopack-.*\.js$/)) {
    const isRead = /typeof TURBOPACK_CHUNK_BASE_PATH/.test(readFileSync(file, 'utf8'));
    expect(isRead, `${file} no longer reads TURBOPACK_CHUNK_BASE_PATH`).toBe(true);
  }
});

test('every asset of a page follows a path that was not known to the build', async () => {
  const server = await startServer({ env: { FOOTFALL_URL: 'http://localhost/stats' } });
  onTestFinished(server.close);
  const html = await (await server.fetch('/stats/sign-in')).text();
  expect(
    new Set(html.match(/[^"]*\/_next\//g)),
    'Next writes /_next/ where neither assetPrefix nor makeAssetsMovable reaches',
  ).toEqual(new Set(['/stats/_next/']));
});
