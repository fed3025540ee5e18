import { dispatch } from '@/lib/api/dispatch';
import { CLIENT_HEADER, TRUSTED_PROXY_HEADER } from './entry/client-address';
import { getRuntime } from './runtime';

/** The body of every Next route handler. Next does not reveal the peer, so the entry names it in two headers. */
export async function handleRoute(request: Request): Promise<Response> {
  return dispatch(request, await getRuntime(), {
    address: request.headers.get(CLIENT_HEADER) ?? '',
    viaTrustedProxy: request.headers.get(TRUSTED_PROXY_HEADER) === 'true',
  });
}
