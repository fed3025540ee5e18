import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { request } from 'node:https';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { encodeReport } from '@/lib/protocol/report';
import { findNginx, findProgram, freePort } from '@/scripts/services';
import { PASSWORD } from '@/tests/support/accounts';
import { makeCertificate } from '@/tests/support/certificates';
import { startNginx } from '@/tests/support/nginx';
import { browserHeaders, reportOf } from '@/tests/support/reports';
import { startServer } from '@/tests/support/server';

test.skipIf(!findNginx() || !findProgram(['openssl']))('deploy/nginx.conf serves Footfall over HTTPS', async () => {
  const port = await freePort();
  const url = `https://127.0.0.1:${port}`;
  const server = await startServer({ env: { FOOTFALL_URL: url, FOOTFALL_TRUST_PROXY: 'loopback' } });
  onTestFinished(() => server.close());
  const certificate = makeCertificate('IP:127.0.0.1');
  onTestFinished(certificate.dispose);
  const config = readFileSync('deploy/nginx.conf', 'utf8')
    .replace('127.0.0.1:3000', `127.0.0.1:${server.port}`)
    .replace('listen 443', `listen 127.0.0.1:${port}`)
    .replaceAll('/etc/ssl/footfall', certificate.folder);
  onTestFinished(await startNginx(config, port));

  const ca = readFileSync(certificate.authority);
  async function send(path: string, headers: object, body?: string | Uint8Array) {
    const [reply] = await once(
      request(url + path, { method: body ? 'POST' : 'GET', headers, ca }).end(body),
      'response',
    );
    return { status: reply.statusCode, cookie: reply.headers['set-cookie']?.[0], body: await text(reply) };
  }

  const [, token] = await server.waitForOutput(new RegExp(`${url}/join/([\\w-]+)`));
  const account = JSON.stringify({ token, email: 'owner@example.com', password: PASSWORD });
  const { cookie } = await send('/api/v1/auth/join', { origin: url }, account);
  expect(cookie).toMatch(/^__Secure-.*; Secure/);
  const signedIn = { origin: url, cookie: cookie.split(';')[0] };
  const site = JSON.parse((await send('/api/v1/sites', signedIn, '{"domain": "example.com"}')).body);
  expect((await send(`/s/${site.id}/hit`, browserHeaders(site), encodeReport(reportOf()))).status).toBe(200);
  expect((await send(`/sites/${site.id}/install`, signedIn)).body).toContain(`${url}/s/${site.id}/t.js`);
});
