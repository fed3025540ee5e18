import { isStoreError, type RequestError } from '@/lib/common/errors';

const STATUSES = {
  unknown_site: 404,
  malformed: 400,
  no_origin: 403,
  foreign_origin: 403,
  crawler: 202,
  rate_limited: 429,
  /** The site has not turned on what was sent. */
  turned_off: 403,
  /** The commit queue is full. */
  overloaded: 503,
  store_unavailable: 503,
} as const;

/** Stored in RefusalDay and sent to the tracker, so never rename one. */
export type RefusalReason = keyof typeof STATUSES;
export const REFUSAL_REASONS = Object.keys(STATUSES) as RefusalReason[];

export interface RefusalDetails {
  /** Of a foreign origin. */
  host?: string;
  retryAfterSeconds?: number;
}

/** Why something was surely not counted. Returned, not thrown: a flood of refusals should not pay for stack traces. */
export class Refusal {
  constructor(
    readonly reason: RefusalReason,
    readonly message: string,
    readonly details: RefusalDetails = {},
  ) {}

  get status(): number {
    return STATUSES[this.reason];
  }
}

/** In place of `instanceof`, as Next's bundles have their own copy of the class while the intake is shared. */
export function isRefusal(value: unknown): value is Refusal {
  return typeof value === 'object' && value !== null && 'reason' in value && 'details' in value;
}

export const UNKNOWN_SITE = new Refusal('unknown_site', 'There is no such site. Copy its snippet again.');

/** The refusal that an error amounts to, or null where the report may have been counted. */
export function refusalOf(error: RequestError): Refusal | null {
  const { message, retryAfterSeconds } = error;
  if (error.code === 'body_too_large' || error.code === 'body_too_slow') return new Refusal('malformed', message);
  if (!isStoreError(error) || error.outcome === 'unknown') return null;
  return new Refusal('store_unavailable', message, { retryAfterSeconds });
}
