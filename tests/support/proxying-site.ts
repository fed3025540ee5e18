import { request as forward, type IncomingHttpHeaders } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { listenLocally } from './local-server';

/**
 * A website on localhost that serves Footfall first-party, and so can list every byte that a browser sent to it.
 * Each page holds `html` and the tracker. Those whose path starts with `/missing` have status 404.
 */
export async function startProxyingSite(footfallUrl: string, siteId: string, { html = '', proxyHeaders = {} } = {}) {
  const exchanges: { route: string; headers: IncomingHttpHeaders; body: Buffer; status?: number }[] = [];
  const prefix = `/s/${siteId}/`;
  const { port, close } = await listenLocally(async (request, response) => {
    const { url = '', method } = request;
    if (!url.startsWith(prefix)) {
      response.writeHead(url.startsWith('/missing') ? 404 : 200, { 'content-type': 'text/html; charset=utf-8' });
      response.end(`<!doctype html><title>A page</title><script defer src="${prefix}t.js"></script>${html}`);
      return;
    }
    const [headers, body] = [{ ...request.headers, ...proxyHeaders }, await buffer(request)];
    forward(footfallUrl + url, { method, headers }, (reply) => {
      exchanges.push({ route: url.slice(prefix.length), headers, body, status: reply.statusCode });
      reply.pipe(response.writeHead(reply.statusCode!, reply.headers));
    })
      .on('error', () => response.destroy())
      .end(body);
  });
  return {
    url: `http://localhost:${port}`,
    /** Requests that Footfall has answered. */
    exchanges,
    sentTo: (route: string) => exchanges.filter((exchange) => exchange.route === route),
    close,
  };
}
