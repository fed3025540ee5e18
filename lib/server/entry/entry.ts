import { once } from 'node:events';
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import type { Peer } from '@/lib/api/dispatch';
import { publicRoutes } from '@/lib/api/public';
import { failureReply, type PublicRoute } from '@/lib/api/public/public-route';
import { probeReading } from '@/lib/db/probes';
import type { PlainReply } from '@/lib/http/plain';
import { createRouter, type RouteMatch } from '@/lib/http/router';
import { API_PREFIX, basePathOf, withoutBasePath } from '@/lib/paths';
import type { Runtime } from '@/lib/server/runtime';
import { createPeerResolver } from './client-address';
import { CONNECTION_LIMITS, type ConnectionLimits } from './connection-limits';
import { watchExchanges, type Progress } from './exchanges';
import { forward, refuseForward, type Upstream } from './forward';
import { sendReply, sendReplyAndCutOff } from './send-reply';

export interface HttpEntry {
  server: Server;
  /** Takes no more requests, and resolves once those under way are answered or have had their time. */
  drain(): Promise<void>;
}

const router = createRouter(publicRoutes);
const SITE_ROUTE = new RegExp(`^${API_PREFIX}/sites/([^/?]+)`);

/**
 * The server that faces the network. It answers the public routes itself, as a Next route handler costs about 30 times
 * the CPU, and passes everything else to `upstream`.
 */
export function createEntry(
  runtime: Runtime,
  upstream: () => Promise<Upstream>,
  limits: ConnectionLimits = CONNECTION_LIMITS,
): HttpEntry {
  const resolvePeer = createPeerResolver(runtime.settings.trustedProxies);
  const exchanges = watchExchanges(limits);
  const basePath = basePathOf(runtime.settings.publicUrl);
  let isDraining = false;

  function peerOf({ socket, headers }: IncomingMessage): Peer {
    return resolvePeer(socket.remoteAddress ?? '', headers['x-forwarded-for'] as string | undefined);
  }

  function answerPublic(response: ServerResponse, { route, params }: RouteMatch<PublicRoute>, query: string): void {
    const request = response.req;
    const { address, viaTrustedProxy } = peerOf(request);
    const header = (name: string): string | undefined => request.headers[name] as string | undefined;

    function reply(plain: PlainReply): void {
      if (isDraining) response.shouldKeepAlive = false;
      sendReply(response, plain);
    }

    async function answer(body: Uint8Array, progress: Progress): Promise<void> {
      let plain: PlainReply;
      try {
        plain = await route.handle({ params, query, header, address, viaTrustedProxy, body }, runtime);
      } catch (error) {
        plain = failureReply(route, error, runtime);
      }
      if (exchanges.finish(progress)) reply(plain);
    }

    exchanges.begin({
      request,
      maxBodyBytes: route.maxBodyBytes ?? 0,
      answer: (body, progress) => void answer(body, progress).catch((err: unknown) => abandon(response, err)),
      fail(error) {
        const plain = failureReply(route, error, runtime);
        if (request.complete) reply(plain);
        else sendReplyAndCutOff(response, plain);
      },
    });
  }

  function abandon(response: ServerResponse, err: unknown): void {
    runtime.log.error({ err }, 'A reply could not be sent');
    response.destroy();
  }

  async function passOn(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const peer = peerOf(request);
    const target = await upstream().catch(() => null);
    if (!target) return refuseForward(response);
    if (request.destroyed) return;
    forward(request, response, {
      upstream: target,
      peer,
      basePath,
      stalledMs: limits.stalledMs,
      checkDatabase: () => probeReading(runtime.db),
      beforeReply(status) {
        if (isDraining) response.shouldKeepAlive = false;
        // Anyone can be refused, and must not empty a busy site's caches by it.
        const isRefused = status >= 400 && status < 500;
        if (request.method === 'GET' || request.method === 'HEAD' || isRefused) return;
        // The other thread may have changed the site, and the caller's next request must see that.
        const [, siteId] = SITE_ROUTE.exec(request.url ?? '') ?? [];
        if (siteId) runtime.sites.directory.forget(siteId);
      },
    });
  }

  const options = {
    maxHeaderSize: limits.maxHeaderBytes,
    headersTimeout: limits.headersMs,
    requestTimeout: limits.uploadMs,
    keepAliveTimeout: limits.idleMs,
    connectionsCheckingInterval: limits.checkEveryMs,
  };
  const server = createServer(options, (request, response) => {
    // A proxy may pass the base path on or take it off. From here on it is off.
    const url = (request.url = withoutBasePath(basePath, request.url ?? '/'));
    const queryAt = url.indexOf('?');
    const match = router.match(request.method ?? '', queryAt < 0 ? url : url.slice(0, queryAt));
    if (match) answerPublic(response, match, queryAt < 0 ? '' : url.slice(queryAt + 1));
    else passOn(request, response).catch((err: unknown) => abandon(response, err));
  });
  server.maxConnections = limits.maxConnections;

  return {
    server,
    async drain() {
      isDraining = true;
      const closeIdle = setInterval(() => server.closeIdleConnections(), 50);
      const closeAll = setTimeout(() => server.closeAllConnections(), limits.drainMs);
      await once(server.close(), 'close');
      clearInterval(closeIdle);
      clearTimeout(closeAll);
      exchanges.close();
    },
  };
}
