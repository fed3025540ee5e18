import { z } from 'zod';
import type { Services } from '@/lib/api/services';
import { RequestError } from '@/lib/common/errors';
import { hashSecret, matchesHash } from '@/lib/common/secrets';
import { bearerToken } from '@/lib/http/bearer';
import { jsonReply } from '@/lib/http/plain';
import type { PublicRoute } from './public-route';

const health = z.object({ ok: z.boolean(), database: z.boolean(), sketches: z.boolean(), dashboard: z.boolean() });

const STORE_DOWN = { code: 'store_unavailable', message: 'A store is not available. The server’s log has the cause.' };
const DASHBOARD_DOWN = { code: 'dashboard_unavailable', message: 'The dashboard is not answering. Counting goes on.' };

/** FOOTFALL_METRICS_TOKEN opens nothing else, and works while the database is down. */
async function mayReadMetrics(authorization: string, { settings, accounts }: Services): Promise<boolean> {
  const token = bearerToken(authorization);
  if (!token) return false;
  if (settings.metricsToken && matchesHash(token, hashSecret(settings.metricsToken))) return true;
  const caller = await (await accounts()).identify(new Headers({ authorization }), null);
  return caller?.resources === null;
}

export const operationRoutes: PublicRoute[] = [
  {
    method: 'GET',
    path: '/api/health',
    summary: 'Whether every store and the dashboard answer, and the database takes writes; 503 if not',
    documentation: { reply: health },
    async handle(_request, { checkHealth, isDashboardAnswering }) {
      const parts = { ...(await checkHealth()), dashboard: isDashboardAnswering?.() ?? true };
      const storesWork = parts.database && parts.sketches;
      if (storesWork && parts.dashboard) return jsonReply(200, { ok: true, ...parts });
      const error = storesWork ? DASHBOARD_DOWN : STORE_DOWN;
      return jsonReply(503, { ok: false, ...parts, error }, { 'retry-after': '5' });
    },
  },
  {
    method: 'GET',
    path: '/api/metrics',
    summary: 'This instance’s Prometheus metrics, for FOOTFALL_METRICS_TOKEN or a token that reaches everything',
    documentation: { credential: 'ownerToken', reply: 'text/plain' },
    async handle(request, services) {
      if (!(await mayReadMetrics(request.header('authorization') ?? '', services))) {
        throw new RequestError(401, 'unauthorized', 'Send FOOTFALL_METRICS_TOKEN as "Authorization: Bearer …".');
      }
      const headers = { 'content-type': 'text/plain; version=0.0.4; charset=utf-8', 'cache-control': 'no-store' };
      return { status: 200, headers, body: await services.meter.render() };
    },
  },
];
