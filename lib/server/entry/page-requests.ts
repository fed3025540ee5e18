/** What the dashboard's thread does about pages that Next offers no setting for. */
import type { IncomingMessage, ServerResponse } from 'node:http';
import { RequestError, type StoreError } from '@/lib/common/errors';
import { errorReply } from '@/lib/http/plain';
import { sendReplyAndCutOff } from './send-reply';

/** Next would hold megabytes of anyone's body for a page, and no page takes one. */
export function refusesBody({ method, url }: IncomingMessage, response: ServerResponse): boolean {
  if (method === 'GET' || method === 'HEAD') return false;
  const address = `http://localhost${url}`;
  if (URL.canParse(address) && /^\/(api|s)\//.test(new URL(address).pathname)) return false;
  const reply = errorReply(new RequestError(405, 'method_not_allowed', 'A page takes GET. The API is under /api/v1.'));
  sendReplyAndCutOff(response, { ...reply, headers: { ...reply.headers, allow: 'GET' } });
  return true;
}

export interface OutageWatch {
  /** Call with each failure of a store that a page reports. */
  note(error: StoreError): void;
  watch(response: ServerResponse): void;
}

/** A page that throws is a 500 to Next. Where a store failed while it was rendered, it goes out as a 503. */
export function createOutageWatch(): OutageWatch {
  let latest: StoreError | undefined;
  return {
    note: (error) => void (latest = error),
    watch(response) {
      const before = latest;
      const writeHead = response.writeHead.bind(response) as (status: number, ...rest: unknown[]) => ServerResponse;
      response.writeHead = (status: number, ...rest: unknown[]): ServerResponse => {
        if (status !== 500 || !latest || latest === before) return writeHead(status, ...rest);
        response.setHeader('retry-after', String(latest.retryAfterSeconds));
        return writeHead(latest.status, ...rest);
      };
    },
  };
}
