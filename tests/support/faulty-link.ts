import { once } from 'node:events';
import { connect, createServer, type AddressInfo, type Socket } from 'node:net';

/** A TCP relay in front of a test's own store, standing for a network that fails. */
export async function faultyLink(storeUrl: string) {
  const sockets = new Set<Socket>();
  let isSilent = false;
  let cutAt: RegExp | undefined;
  let cuts = 0;

  const relay = createServer((client) => {
    const store = connect(Number(new URL(storeUrl).port), '127.0.0.1');
    let losesReply = false;
    for (const socket of [client, store]) {
      sockets.add(socket.setNoDelay());
      socket.on('error', () => {}).on('close', () => sockets.delete(socket));
    }
    store.on('close', () => client.destroy());
    // A reset would keep the store from reading what was sent behind the statement that it answered first.
    client.on('close', () => (losesReply ? store.end() : store.destroy()));
    client.on('data', (data) => {
      losesReply ||= Boolean(cutAt?.test(data.toString('latin1')));
      store.write(data);
    });
    store.on('data', (data) => {
      if (!losesReply) return void client.write(data);
      if (!client.destroyed) cuts++;
      client.destroy();
    });
    if (isSilent) for (const socket of [client, store]) socket.pause();
  });
  await once(relay.listen(0, '127.0.0.1'), 'listening');
  const url = new URL(storeUrl);
  url.port = String((relay.address() as AddressInfo).port);

  return {
    url: url.href,
    cuts: () => cuts,
    /** The store still receives and does what matches, but the connection is cut in place of its reply. */
    loseRepliesTo(pattern: RegExp) {
      cutAt = pattern;
    },
    /** Connections stay open and nothing passes. What was sent meanwhile arrives late, once mended. */
    fallSilent() {
      isSilent = true;
      for (const socket of sockets) socket.pause();
    },
    mend() {
      isSilent = false;
      cutAt = undefined;
      for (const socket of sockets) socket.resume();
    },
    close() {
      relay.close();
      for (const socket of sockets) socket.destroy();
    },
  };
}
