import { execFileSync } from 'node:child_process';
import { copyFileSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { findProgram } from '@/scripts/services';
import { cleanEnvironment } from '@/tests/support/server';

test.skipIf(!findProgram(['docker-compose']))('compose.yaml gives the container the settings in .env', () => {
  const cwd = mkdtempSync(join(tmpdir(), 'footfall-compose-'));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  copyFileSync('compose.yaml', join(cwd, 'compose.yaml'));
  const passed = ['HLL_SECRET=secret', 'FOOTFALL_ADMIN_TOKEN=token', 'FOOTFALL_TRUST_PROXY=loopback'];
  const forTheHost = ['HOST=127.0.0.1', 'PORT=4000', 'FOOTFALL_DATA_DIR=./data'];
  writeFileSync(join(cwd, '.env'), ['POSTGRES_PASSWORD=password', ...passed, ...forTheHost].join('\n'));

  // This needs no Docker engine.
  const config = execFileSync('docker-compose', ['-f', 'compose.yaml', 'config'], {
    cwd,
    env: cleanEnvironment(),
    encoding: 'utf8',
  });
  const variables = [...config.matchAll(/^ +([A-Z_]+): ['"]?([^'"\n]*)/gm)].map(
    ([, name, value]) => `${name}=${value}`,
  );
  expect(variables).toEqual(
    expect.arrayContaining([...passed, 'HOST=0.0.0.0', 'PORT=3000', 'FOOTFALL_DATA_DIR=/data']),
  );
});
