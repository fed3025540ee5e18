import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { freePort } from '@/scripts/services';
import { PASSWORD } from '@/tests/support/accounts';
import { databaseEnv, hasPostgresql } from '@/tests/support/app';
import { faultyLink } from '@/tests/support/faulty-link';
import { sendReport } from '@/tests/support/reports';
import { spawnServer, startServer, type TestServer } from '@/tests/support/server';

const PATIENCE = { timeout: 60_000 };
const healthOf = async (server: Pick<TestServer, 'fetch'>) => {
  const response = await server.fetch('/api/health');
  return { status: response.status, ...(await response.json()) };
};

describe.skipIf(!hasPostgresql)('a connection that drops while the thread starts', () => {
  async function startFailingAt(statement: RegExp) {
    const link = await faultyLink((await databaseEnv('postgresql')).DATABASE_URL!);
    onTestFinished(link.close);
    link.loseRepliesTo(statement);
    const server = spawnServer({ env: { DATABASE_URL: link.url, PORT: String(await freePort()) } });
    onTestFinished(server.close);
    await server.waitForOutput(/The dashboard thread ended/);
    return { link, server };
  }

  test.each([
    ['asking for the owner', /"User"."role" = /],
    ['making the set-up link', /INSERT INTO "public"."Invitation"/],
  ])('at %s shows in health, and the start goes on once it is mended', async (_name, statement) => {
    const { link, server } = await startFailingAt(statement);
    expect(await healthOf(server)).toMatchObject({ status: 503, database: true, dashboard: false });
    link.mend();
    const [, token] = await server.waitForOutput(/\/join\/([\w-]+)/);
    await server.api.post('/auth/join', { token, email: 'owner@example.com', password: PASSWORD });
    expect(await healthOf(server)).toMatchObject({ status: 200, dashboard: true });
  });

  test('is named in the log', async () => {
    const { server } = await startFailingAt(/INSERT INTO "public"."Invitation"/);
    expect(server.output()).toMatch(/"reason":"[^"]*[Cc]onnection/);
  });

  test('does not keep SIGTERM from stopping the server', async () => {
    const { server } = await startFailingAt(/"User"."role" = /);
    expect(await server.stop()).toBe(0);
  });
});

function breakable() {
  const folder = mkdtempSync(join(tmpdir(), 'footfall-thread-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return {
    env: { FOOTFALL_DATA_DIR: folder, NODE_OPTIONS: `--require ${resolve('tests/support/crash-thread.cjs')}` },
    cause: (fault: string) => writeFileSync(join(folder, fault), ''),
    mend: (fault: string) => rmSync(join(folder, fault)),
  };
}

test('a server whose thread never starts exits with the cause', async () => {
  const { env, cause } = breakable();
  cause('broken');
  await expect(startServer({ env })).rejects.toThrow(
    /code 1:[^]*\nfootfall: The dashboard did not start in 5 attempts: The thread is broken\.\n$/,
  );
});

test.each([
  ['cannot be started again', ['broken', 'crash']],
  ['is stuck', ['stuck']],
])('a thread that %s shows in health, while counting goes on', async (_name, faults) => {
  const { env, cause, mend } = breakable();
  const server = await startServer({ env });
  onTestFinished(server.close);
  const site = await server.api.post('/sites', { domain: 'example.com' });
  faults.forEach(cause);
  await expect.poll(() => healthOf(server), PATIENCE).toMatchObject({ status: 503, database: true, dashboard: false });
  expect((await sendReport(server, site)).status).toBe(200);
  mend(faults[0]);
  await expect.poll(() => healthOf(server), PATIENCE).toMatchObject({ status: 200 });
  expect(await server.api.get(`/sites/${site.id}/stats`)).toMatchObject({ views: 1 });
});
