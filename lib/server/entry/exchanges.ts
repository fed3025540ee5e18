import type { IncomingMessage } from 'node:http';
import { RequestError } from '@/lib/common/errors';
import { tooLarge } from '@/lib/http/body';
import type { ConnectionLimits } from './connection-limits';

const NO_BODY = Buffer.alloc(0);
/** What a chunk costs to hold, however few bytes it has. */
const CHUNK_OVERHEAD_BYTES = 200;
/** Reports and single updates are below this, so large bodies cannot crowd them out. */
const ALWAYS_TAKEN_BYTES = 4_096;

/** A request to a public route, from its headers to its reply. */
export interface Exchange {
  request: IncomingMessage;
  maxBodyBytes: number;
  /** Called with the whole body. The exchange is watched until `finish`. */
  answer(body: Buffer): void;
  /** Called at most once, in place of `answer` or while it is still at work. */
  fail(error: RequestError): void;
}

export interface Exchanges {
  begin(exchange: Exchange): void;
  /** Whether the reply is still the caller's to send. */
  finish(exchange: Exchange): boolean;
  close(): void;
}

interface Progress {
  deadline: number;
  heldBytes: number;
  hasBody: boolean;
}

/** Reads bodies and holds exchanges to their limits. One interval watches all, which costs less than a timer each. */
export function watchExchanges(limits: ConnectionLimits): Exchanges {
  const watched = new Map<Exchange, Progress>();
  let heldBytes = 0;

  function finish(exchange: Exchange): boolean {
    heldBytes -= watched.get(exchange)?.heldBytes ?? 0;
    return watched.delete(exchange);
  }

  function fail(exchange: Exchange, error: RequestError): void {
    if (finish(exchange)) exchange.fail(error);
  }

  function lateness({ hasBody }: Progress): RequestError {
    if (hasBody) return new RequestError(503, 'store_unavailable', 'A store did not answer in time.', 5);
    return new RequestError(408, 'body_too_slow', `The body took more than ${limits.publicBodyMs / 1_000} s.`);
  }

  const timer = setInterval(() => {
    const now = performance.now();
    for (const [exchange, progress] of watched) {
      if (!progress.hasBody && exchange.request.socket.destroyed) finish(exchange);
      else if (progress.deadline < now) fail(exchange, lateness(progress));
    }
  }, limits.checkEveryMs).unref();

  function begin(exchange: Exchange): void {
    const { request, maxBodyBytes } = exchange;
    const declared = Number(request.headers['content-length'] ?? 0);
    if (declared > maxBodyBytes) return exchange.fail(tooLarge(maxBodyBytes));
    const progress = { deadline: performance.now() + limits.publicBodyMs, heldBytes: 0, hasBody: false };
    watched.set(exchange, progress);

    function answer(body: Buffer): void {
      progress.hasBody = true;
      progress.deadline = performance.now() + limits.answerMs;
      exchange.answer(body);
    }
    if (!declared && !request.headers['transfer-encoding']) return answer(NO_BODY);

    const chunks: Buffer[] = [];
    let size = 0;
    request.on('data', (chunk: Buffer) => {
      if (!watched.has(exchange)) return;
      chunks.push(chunk);
      size += chunk.length;
      progress.heldBytes += chunk.length + CHUNK_OVERHEAD_BYTES;
      heldBytes += chunk.length + CHUNK_OVERHEAD_BYTES;
      if (size > maxBodyBytes) fail(exchange, tooLarge(maxBodyBytes));
      else if (heldBytes > limits.heldBodyBytes && progress.heldBytes > ALWAYS_TAKEN_BYTES) {
        fail(exchange, new RequestError(503, 'overloaded', 'Too many large requests are under way.', 5));
      }
      if (!watched.has(exchange)) chunks.length = 0;
    });
    request.on('end', () => {
      if (watched.has(exchange)) answer(chunks.length === 1 ? (chunks[0] as Buffer) : Buffer.concat(chunks.splice(0)));
    });
  }

  return { begin, finish, close: () => clearInterval(timer) };
}
