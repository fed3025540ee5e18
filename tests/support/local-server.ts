import { once } from 'node:events';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';

/** An HTTP server on loopback that answers by path, and 404 elsewhere. */
export async function serveLocally(routes: Record<string, RequestListener>) {
  const requested: string[] = [];
  const server = createServer((request, response) => {
    requested.push(request.url!);
    const route = routes[request.url!];
    if (route) route(request, response);
    else response.writeHead(404).end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  return {
    port,
    url: `http://127.0.0.1:${port}`,
    requested,
    async close() {
      server.closeAllConnections();
      await once(server.close(), 'close');
    },
  };
}
