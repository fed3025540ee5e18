import { dispatch } from '@/lib/api/dispatch';
import { getRuntime } from './runtime';

/** The body of every Next route handler. Next does not reveal the peer, so all its callers share one rate limit. */
export async function handleRoute(request: Request): Promise<Response> {
  return dispatch(request, await getRuntime(), { address: '', viaTrustedProxy: false });
}
