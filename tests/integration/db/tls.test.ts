import { spawnSync } from 'node:child_process';
import { appendFileSync, chownSync, copyFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { openDatabase } from '@/lib/server/open-database';
import { readSettings } from '@/lib/server/settings';
import { findPostgresql, findProgram, runOnPostgresql, startPostgresql, type Service } from '@/scripts/services';
import { hasPostgresql } from '@/tests/support/app';
import { makeCertificate } from '@/tests/support/certificates';

const IS_ENCRYPTED = 'SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()';
const MODES = ['disable', 'allow', 'prefer', 'require', 'verify-ca', 'verify-full'];
/** Each is a role, and the name of its own database. */
const ACCESS = { either: 'host', encrypted: 'hostssl', plain: 'hostnossl' };

describe.skipIf(!hasPostgresql || !findProgram(['openssl']))('PostgreSQL with a private authority', () => {
  let server: Service;
  let own, foreign, client;

  beforeAll(async () => {
    [own, foreign] = [makeCertificate('IP:127.0.0.1'), makeCertificate('IP:127.0.0.1')];
    client = makeCertificate('DNS:client', 'certified');
    server = await startPostgresql(['-F']);
    for (const name of [...Object.keys(ACCESS), 'certified']) {
      await runOnPostgresql(server.url, `CREATE ROLE ${name} LOGIN`);
      await runOnPostgresql(server.url, `CREATE DATABASE ${name} OWNER ${name}`);
    }
    const { uid, gid } = statSync(server.folder);
    for (const [from, name] of [
      [own.certificate, 'server.crt'],
      [own.key, 'server.key'],
      [client.authority, 'clients.crt'],
    ]) {
      copyFileSync(from, join(server.folder, name));
      chownSync(join(server.folder, name), uid, gid);
    }
    appendFileSync(join(server.folder, 'postgresql.conf'), "ssl = on\nssl_ca_file = 'clients.crt'\n");
    const rules = Object.entries({ ...ACCESS, footfall: 'host' }).map(
      ([role, type]) => `${type} all ${role} all trust`,
    );
    writeFileSync(join(server.folder, 'pg_hba.conf'), [...rules, 'hostssl all certified all cert', ''].join('\n'));
    await server.stop();
    await server.start();
  });
  afterAll(async () => {
    await server.dispose();
    for (const each of [own, foreign, client]) each.dispose();
  });

  const urlOf = (role: string, query: string, host = '127.0.0.1') =>
    `postgresql://${role}@${host}:${server.port}/${role}?${query}`;

  async function footfall(url: string, env = {}) {
    const db = await openDatabase(readSettings({ DATABASE_URL: url, ...env })).catch(() => null);
    if (!db) return 'refused';
    const [{ ssl }] = await db.query<{ ssl: boolean }>(IS_ENCRYPTED).finally(() => db.close());
    return ssl ? 'encrypted' : 'plain';
  }

  function psql(url: string) {
    const env = { HOME: own.folder } as unknown as NodeJS.ProcessEnv;
    const { stdout } = spawnSync(join(findPostgresql()!, 'psql'), ['-XAtc', IS_ENCRYPTED, url], {
      env,
      encoding: 'utf8',
    });
    return { t: 'encrypted', f: 'plain' }[stdout.trim()] ?? 'refused';
  }

  test.each(MODES)('sslmode=%s does what psql does', async (mode) => {
    // The certificate does not name localhost.
    for (const host of ['127.0.0.1', 'localhost']) {
      for (const root of ['', `&sslrootcert=${own.authority}`, `&sslrootcert=${foreign.authority}`]) {
        for (const role of Object.keys(ACCESS)) {
          const url = urlOf(role, `sslmode=${mode}${root}`, host);
          expect(await footfall(url), url).toBe(psql(url));
        }
      }
    }
  });

  test.each([
    ['', 'encrypted'],
    ['sslmode=require', 'encrypted'],
    ['sslmode=verify-full', 'refused'],
    ['sslmode=verify-full&sslrootcert=OWN', 'encrypted'],
    ['sslmode=require&sslrootcert=FOREIGN', 'refused'],
    ['sslrootcert=FOREIGN', 'refused'],
    ['sslrootcert=system', 'refused'],
    ['sslmode=no-verify', 'encrypted'],
    ['ssl=true', 'refused'],
    ['ssl=true&sslmode=require', 'encrypted'],
    ['ssl=0', 'plain'],
  ])('?%s is %s', async (query, outcome) => {
    const url = urlOf('either', query.replace('OWN', own.authority).replace('FOREIGN', foreign.authority));
    expect(await footfall(url)).toBe(outcome);
  });

  test('libpq’s variables fill in for the URL, and a client’s certificate is sent', async () => {
    const env = { PGSSLMODE: 'verify-full', PGSSLROOTCERT: foreign.authority };
    expect(await footfall(urlOf('either', ''), env)).toBe('refused');
    expect(await footfall(urlOf('either', `sslrootcert=${own.authority}`), env)).toBe('encrypted');
    expect(await footfall(urlOf('certified', 'sslmode=require'))).toBe('refused');
    expect(await footfall(urlOf('certified', `sslcert=${client.certificate}&sslkey=${client.key}`))).toBe('encrypted');
  });

  test.each([
    ['sslmode=required', /sslmode must be disable, allow/],
    ['sslrootcert=/missing.pem', /sslrootcert could not be read: ENOENT/],
    ['sslmode=require&sslrootcert=system', /needs sslmode=verify-full/],
    ['sslmode=verify-full', /could not be opened: .*certificate.*with sslrootcert/],
  ])('?%s is explained', async (query, cause) => {
    await expect(openDatabase(readSettings({ DATABASE_URL: urlOf('either', query) }))).rejects.toThrow(cause);
  });
});
