/** What the dashboard's thread does about requests where Next has no setting. */
import type { IncomingMessage, ServerResponse } from 'node:http';
import { invalid, RequestError, type StoreError } from '@/lib/common/errors';
import { errorReply, type PlainReply } from '@/lib/http/plain';

const API_METHODS = ['GET', 'HEAD', 'POST', 'PUT', 'PATCH', 'DELETE', 'OPTIONS'];
/** Next would hold megabytes of anyone's body for a page, and no page takes one. */
const PAGE_METHODS = ['GET', 'HEAD'];

/** Null where Next would fail on the address. */
function parseAddress(url: string): URL | null {
  try {
    const address = new URL(`http://localhost${url}`);
    decodeURIComponent(address.pathname);
    return address;
  } catch {
    return null;
  }
}

/** The answer to a request that must not reach Next. */
export function refusalOf({ method = '', url = '' }: IncomingMessage): PlainReply | undefined {
  const address = parseAddress(url);
  if (!address) return errorReply(invalid('The address is malformed.'));
  const path = address.pathname;
  if (/^(\/[^/]+)+\/$/.test(path)) {
    return { status: 308, headers: { location: path.slice(0, -1) + address.search }, body: '' };
  }
  const methods = /^\/(api|s)\//.test(path) ? API_METHODS : PAGE_METHODS;
  if (methods.includes(method)) return undefined;
  const reply = errorReply(new RequestError(405, 'method_not_allowed', `This address does not take ${method}.`));
  return { ...reply, headers: { ...reply.headers, allow: methods.join(', ') } };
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
