/** A failure whose message is safe and useful to show to the caller. Anything else is logged and shown as a 500. */
export class RequestError extends Error {
  constructor(
    readonly status: number,
    readonly code: string,
    message: string,
    readonly retryAfterSeconds?: number,
    /** The message's facts, for a page that words it in another language. */
    readonly details?: object,
  ) {
    super(message);
  }
}

/** The database or Redis did not do what was asked. `outcome` says whether a write may have happened all the same. */
export class StoreError extends RequestError {
  constructor(
    readonly store: 'database' | 'redis',
    readonly outcome: 'nothing-written' | 'unknown',
    cause: unknown,
  ) {
    const name = store === 'redis' ? 'Redis' : 'The database';
    super(503, 'store_unavailable', `${name} is not available. Try again shortly.`, 5);
    this.cause = cause;
  }
}

/** Something the operator must put right. The command line prints the message as one line, without a stack. */
export class OperatorError extends Error {}

/**
 * `instanceof` for errors that may cross bundles: Next gives its pages their own copy of this module, while the
 * stores that throw are shared between them.
 */
export function isRequestError(error: unknown): error is RequestError {
  return error instanceof Error && 'status' in error && 'code' in error && 'retryAfterSeconds' in error;
}

export function isStoreError(error: unknown): error is StoreError {
  return isRequestError(error) && 'outcome' in error;
}

export function wroteNothing(error: unknown): boolean {
  return isStoreError(error) && error.outcome === 'nothing-written';
}

/** What a driver or the system said went wrong, as one line without a full stop. */
export function reasonOf(error: unknown): string {
  const { message, code } = (isStoreError(error) ? error.cause : error) as NodeJS.ErrnoException;
  const lines = message.trim().split('\n');
  // Prisma's messages begin with an empty line and the call, and end with the cause.
  return lines.at(message.startsWith('\n') ? -1 : 0)?.replace(/\.$/, '') || String(code);
}

export function notFound(what: string): RequestError {
  return new RequestError(404, 'not_found', `There is no such ${what}.`);
}

/** What is wrong with one field of a request, for a page to word in its reader's language. */
export interface FieldFault {
  /** Such as `['aliases', 2]`. */
  path: (string | number)[];
  rule:
    'required' | 'invalid' | 'too_long' | 'too_short' | 'too_many' | 'too_few' | 'too_big' | 'too_small' | 'changed';
  limit?: number;
  /** With `changed`: what is stored. */
  current?: unknown;
}

export function invalid(message: string, ...fields: FieldFault[]): RequestError {
  return new RequestError(400, 'invalid_request', message, undefined, fields.length ? { fields } : undefined);
}

export function limitReached(message: string, limit: number): RequestError {
  return new RequestError(409, 'limit_reached', message, undefined, { limit });
}
