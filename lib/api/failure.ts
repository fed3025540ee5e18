import { isRequestError, isStoreError, RequestError } from '@/lib/common/errors';
import type { Log } from '@/lib/common/log';

/** What the caller is told about a failure. Causes go to the log only, as they may name hosts. */
export function explainFailure(error: unknown, route: string, log: Log): RequestError {
  if (isStoreError(error)) log.error({ err: error.cause, route, store: error.store }, 'A store failed');
  if (isRequestError(error)) return error;
  log.error({ err: error, route }, 'A request failed');
  return new RequestError(500, 'internal_error', 'Something went wrong. The server’s log has the cause.');
}
