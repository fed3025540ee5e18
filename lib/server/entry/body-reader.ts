import type { IncomingMessage } from 'node:http';
import { RequestError } from '@/lib/common/errors';
import { tooLarge } from '@/lib/http/body';
import type { ConnectionLimits } from './connection-limits';

const NO_BODY = Buffer.alloc(0);

export interface BodyReader {
  /** Calls `done` once, with the body or with why it was given up; never, if the client went away. */
  read(request: IncomingMessage, maxBytes: number, done: (body: Buffer | RequestError) => void): void;
  close(): void;
}

interface Reading {
  deadline: number;
  giveUp(error: RequestError): void;
}

/** Reads the bodies of public routes. One interval watches them all, which costs less than a timer for each. */
export function createBodyReader({ publicBodyMs, checkEveryMs }: ConnectionLimits): BodyReader {
  const readings = new Set<Reading>();
  const timer = setInterval(() => {
    const now = performance.now();
    for (const reading of readings) {
      if (reading.deadline > now) break;
      reading.giveUp(new RequestError(408, 'body_too_slow', `The body took more than ${publicBodyMs / 1000} s.`));
    }
  }, checkEveryMs).unref();

  return {
    read(request, maxBytes, done) {
      const declared = Number(request.headers['content-length'] ?? 0);
      if (declared > maxBytes) return done(tooLarge(maxBytes));
      if (!declared && !request.headers['transfer-encoding']) return done(NO_BODY);

      const chunks: Buffer[] = [];
      let size = 0;
      const reading: Reading = {
        deadline: performance.now() + publicBodyMs,
        giveUp(error) {
          if (readings.delete(reading) && !request.destroyed) done(error);
        },
      };
      readings.add(reading);
      request.on('data', (chunk: Buffer) => {
        size += chunk.length;
        if (size > maxBytes) reading.giveUp(tooLarge(maxBytes));
        else chunks.push(chunk);
      });
      request.on('end', () => {
        if (readings.delete(reading)) done(chunks.length === 1 ? (chunks[0] as Buffer) : Buffer.concat(chunks));
      });
    },
    close: () => clearInterval(timer),
  };
}
