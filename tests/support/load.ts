import { connect } from 'node:net';

export interface LoadOptions {
  /** On 127.0.0.1. */
  port: number;
  connections: number;
  /** The load ends after this at the latest. */
  maxSeconds: number;
  /** Between a reply and that connection's next request. */
  pauseMs?: number;
  /** The next request, whole. */
  next(): Buffer;
}

export interface LoadResult {
  sent: number;
  /** Answered 200. */
  acknowledged: number;
  /** Answered with `"counted": false`. */
  refused: number;
  statuses: Record<number, number>;
  /** Replies other than 200, each different one once. */
  failures: Set<string>;
  latenciesMs: number[];
  seconds: number;
}

export function rawPost(path: string, headers: Record<string, string>, body: Uint8Array | string): Buffer {
  const all = { host: '127.0.0.1', ...headers, 'content-length': Buffer.byteLength(body) };
  const lines = Object.entries(all).map(([name, value]) => `${name}: ${value}\r\n`);
  return Buffer.concat([Buffer.from(`POST ${path} HTTP/1.1\r\n${lines.join('')}\r\n`), Buffer.from(body)]);
}

function isWhole(reply: string): boolean {
  const headEnd = reply.indexOf('\r\n\r\n');
  return headEnd >= 0 && reply.length >= headEnd + 4 + Number(/content-length: (\d+)/i.exec(reply)?.[1]);
}

/**
 * Keeps one request in flight on each connection, and reconnects when one is lost. A request is never sent again. It
 * works on bare sockets because an HTTP client would cost more than the server under test.
 */
export function startLoad({ port, connections, maxSeconds, pauseMs, next }: LoadOptions) {
  const tally: LoadResult = {
    sent: 0,
    acknowledged: 0,
    refused: 0,
    statuses: {},
    failures: new Set(),
    latenciesMs: [],
    seconds: 0,
  };
  const started = performance.now();
  let endsAt = started + maxSeconds * 1_000;

  function record(reply: string, latencyMs: number) {
    const status = Number(reply.slice(9, 12));
    tally.statuses[status] = (tally.statuses[status] ?? 0) + 1;
    tally.latenciesMs.push(latencyMs);
    if (status === 200) return void tally.acknowledged++;
    if (reply.includes('"counted":false')) tally.refused++;
    tally.failures.add(reply.replace(/^date: .*\r\n/im, ''));
  }

  function useConnection() {
    return new Promise<void>((resolve) => {
      let reply = '';
      let sentAt = 0;
      const buffer = Buffer.alloc(16_384);
      const socket = connect({ port, host: '127.0.0.1', noDelay: true, onread: { buffer, callback: read } }, send);
      socket.setTimeout(30_000, () => socket.destroy());
      socket.on('error', () => {}).on('close', () => resolve());

      function send() {
        sentAt = performance.now();
        if (sentAt > endsAt || !socket.writable) return void socket.destroy();
        tally.sent++;
        socket.write(next());
      }
      function read(size: number) {
        reply += buffer.toString('latin1', 0, size);
        if (!isWhole(reply)) return true;
        record(reply, performance.now() - sentAt);
        if (reply.includes('Connection: close')) socket.destroy();
        else if (pauseMs) setTimeout(send, pauseMs);
        else send();
        reply = '';
        return true;
      }
    });
  }

  async function keepConnected() {
    await useConnection();
    while (performance.now() < endsAt) await new Promise((resolve) => setTimeout(resolve, 50)).then(useConnection);
  }

  const finished = Promise.all(Array.from({ length: connections }, keepConnected)).then(() => {
    tally.seconds = (performance.now() - started) / 1_000;
    return tally;
  });
  return {
    /** Grows while the load runs. */
    tally,
    finished,
    /** Sends no more, and resolves once every request has been answered or lost. */
    stop() {
      endsAt = 0;
      return finished;
    },
  };
}
