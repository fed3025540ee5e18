/** What the dashboard's thread does about requests where Next has no setting. */
import type { IncomingMessage } from 'node:http';
import { invalid, RequestError } from '@/lib/common/errors';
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
export function replyWithoutNext({ method = '', url = '' }: IncomingMessage): PlainReply | undefined {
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
