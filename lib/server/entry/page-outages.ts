/** Tells a page that a store has failed from one with a bug, so that the entry can answer the first with 503. */
import type { ServerResponse } from 'node:http';
import type { Instrumentation } from 'next';
import { isStoreError } from '@/lib/common/errors';
import type { Log } from '@/lib/common/log';
import { OUTAGE_HEADER } from './forward';

declare global {
  /** Called by instrumentation.ts. Unset under `next dev`. */
  var footfallOnPageError: Instrumentation.onRequestError | undefined;
}

/** Next's hook is given a request's headers but not its response, so a number in the headers leads back to it. */
const NUMBER_HEADER = 'x-footfall-request';

/** Gives the function to call with each response before Next has it. */
export function watchForOutages(log: Log): (response: ServerResponse) => void {
  const underWay = new Map<string, ServerResponse>();
  let count = 0;

  globalThis.footfallOnPageError = (error, request, { routePath }) => {
    // Next prints every error, so a bug reaches the log by the thread's standard error.
    if (!isStoreError(error)) return;
    log.error({ err: error.cause, route: routePath, store: error.store }, 'A store failed');
    const response = underWay.get(String(request.headers[NUMBER_HEADER]));
    if (response && !response.headersSent) response.setHeader(OUTAGE_HEADER, String(error.retryAfterSeconds));
  };

  return (response) => {
    const number = String(++count);
    response.req.headers[NUMBER_HEADER] = number;
    // One whose caller has already left would never be taken out.
    if (response.destroyed) return;
    underWay.set(number, response);
    response.once('close', () => underWay.delete(number));
  };
}
