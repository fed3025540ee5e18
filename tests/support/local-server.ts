import { once } from 'node:events';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';

/** An HTTP server on loopback, on a free port unless one is given. */
export async function listenLocally(listener: RequestListener, fixedPort = 0) {
  const server = createServer(listener);
  await once(server.listen(fixedPort, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  return {
    port,
    url: `http://127.0.0.1:${port}`,
    close() {
      const closed = new Promise<void>((resolve) => server.close(() => resolve()));
      server.closeAllConnections();
      return closed;
    },
  };
}

/** One that answers by path, and 404 elsewhere. */
export async function serveLocally(routes: Record<string, RequestListener>) {
  const requested: string[] = [];
  const server = await listenLocally((request, response) => {
    requested.push(request.url!);
    const route = routes[request.url!];
    if (route) route(request, response);
    else response.writeHead(404).end();
  });
  return { ...server, requested };
}
