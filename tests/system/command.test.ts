import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { version } from '@/package.json';
import { PASSWORD } from '@/tests/support/accounts';
import { cleanEnvironment, COMMAND, startServer } from '@/tests/support/server';

function footfall(args: string[], env = {}) {
  return promisify(execFile)(process.execPath, [COMMAND, ...args], { env: { ...cleanEnvironment(), ...env } }).then(
    (output) => ({ code: 0, ...output }),
    ({ code, stdout, stderr }) => ({ code, stdout, stderr }),
  );
}

test('--help lists every command, and --version gives the version', async () => {
  const { stdout } = await footfall(['--help']);
  const listed = [...stdout.matchAll(/^ {2}([a-z-]+) /gm)].map(([, name]) => name);
  expect(listed.sort()).toEqual(['backup', 'demo', 'import', 'reset-password', 'restore', 'start']);
  expect((await footfall(['--version'])).stdout).toBe(`${version}\n`);
});

test.each([
  [['strat'], 'footfall: There is no command "strat". See footfall --help.\n'],
  [['reset-password'], 'footfall: Usage: footfall reset-password <email>\n'],
  [['start', '--prot'], "footfall: Unknown option '--prot'. See footfall start --help.\n"],
])('%j gets one line', async (args, line) => {
  expect(await footfall(args)).toMatchObject({ code: 1, stderr: line });
});

test('the set-up link is printed until there is an owner, whose password a command resets', async () => {
  const server = await startServer();
  const [, token] = await server.waitForOutput(/\/join\/([\w-]+)/);
  const email = 'owner@example.com';
  await server.api.post('/auth/join', { token, email, password: PASSWORD });
  await server.restart();

  const { stdout } = await footfall(['reset-password', email], server.env);
  const signIn = async (password) => (await server.api.send('POST', '/auth/sign-in', { email, password })).status;
  expect([await signIn(PASSWORD), await signIn(/^ {2}(\S+)$/m.exec(stdout)![1])]).toEqual([401, 200]);
  expect(server.output().match(/\/join\//g)).toHaveLength(1);
  await server.close();
});

test('reset-password in the wrong folder says so, and makes no instance there', async () => {
  const FOOTFALL_DATA_DIR = join(tmpdir(), `footfall-absent-${crypto.randomUUID()}`);
  const { code, stderr } = await footfall(['reset-password', 'owner@example.com'], { FOOTFALL_DATA_DIR });
  expect([code, existsSync(FOOTFALL_DATA_DIR)]).toEqual([1, false]);
  expect(stderr).toContain('There is no Footfall data in');
});
