import { readFileSync } from 'node:fs';
import { freePort } from '@/scripts/services';
import { makeCertificate } from './certificates';
import { startNginx } from './nginx';
import { startServer } from './server';

/** Footfall at /stats of a host with a page of its own, behind deploy/nginx-path.conf as `edit` leaves it. */
export async function startUnderPath({ edit = (text: string) => text } = {}) {
  const port = await freePort();
  const origin = `https://stats.localhost:${port}`;
  const url = `${origin}/stats`;
  const server = await startServer({ env: { FOOTFALL_URL: url, FOOTFALL_TRUST_PROXY: 'loopback' } });
  const certificate = makeCertificate('DNS:stats.localhost');
  const example = edit(readFileSync('deploy/nginx-path.conf', 'utf8')).replace(':3000', `:${server.port}`);
  const stopNginx = await startNginx(
    `server {
      listen 127.0.0.1:${port} ssl;
      ssl_certificate ${certificate.certificate};
      ssl_certificate_key ${certificate.key};
      location / { default_type text/html; charset utf-8; return 200 '<!doctype html><h1>The host</h1>'; }
      ${example}
    }`,
    port,
  );
  return {
    server,
    origin,
    url,
    async close() {
      await stopNginx();
      await server.close();
      certificate.dispose();
    },
  };
}
