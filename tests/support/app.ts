import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { inject } from 'vitest';
import { dispatch } from '@/lib/api/dispatch';
import { createRuntime } from '@/lib/server/runtime';
import { readSettings } from '@/lib/server/settings';
import { createPostgresqlDatabase, findPostgresql, findRedis } from '@/scripts/services';
import { ADMIN_TOKEN, apiClient } from './api-client';
import { HLL_SECRET } from './fixed-secret';

export const hasPostgresql = Boolean(findPostgresql());
export const hasRedis = Boolean(findRedis());

/** For `describe.each`. Put the name in the title: global-setup.ts skips by it where the server is missing. */
export const DATABASES = ['sqlite', 'postgresql'] as const;

export async function databaseEnv(database: string) {
  if (database !== 'postgresql') return {};
  if (!hasPostgresql)
    throw new Error('There is no PostgreSQL. Put "postgresql" in the title to have this test skipped.');
  return { DATABASE_URL: await createPostgresqlDatabase(inject('postgresqlUrl')) };
}

/** The whole API on real stores, in this process and without Next, with a clock that the test moves. */
export async function openApp({ database = 'sqlite', env = {}, now = '2025-03-10T12:00:00Z' } = {}) {
  const dataDir = mkdtempSync(join(tmpdir(), 'footfall-test-'));
  // As a file, so that a test's own HLL_SECRET or data folder still decides.
  writeFileSync(join(dataDir, 'hll-secret'), HLL_SECRET);
  const fullEnv = {
    FOOTFALL_DATA_DIR: dataDir,
    FOOTFALL_ADMIN_TOKEN: ADMIN_TOKEN,
    ...(await databaseEnv(database)),
    ...env,
  };
  let time = Date.parse(now);
  const logged: object[] = [];
  const record = (fields: object, message: string) => {
    logged.push({ ...fields, message });
    if (message === 'A request failed') console.error(fields);
  };
  const runtime = await createRuntime(readSettings(fullEnv), () => time, { info: record, warn: record, error: record });

  const fetch = (path: string, init: RequestInit = {}, peer = { address: '127.0.0.1', viaTrustedProxy: false }) => {
    const request = new Request(new URL(path, 'http://footfall.test'), { duplex: 'half', ...init } as RequestInit);
    request.headers.set('host', 'footfall.test');
    return dispatch(request, runtime, peer);
  };

  return {
    runtime,
    db: runtime.db,
    env: fullEnv,
    dataDir,
    logged,
    fetch,
    api: apiClient(fetch),
    setTime(to: string | number) {
      time = new Date(to).getTime();
    },
    async close() {
      await runtime.close();
      rmSync(dataDir, { recursive: true, force: true });
    },
  };
}

export type App = Awaited<ReturnType<typeof openApp>>;
