import { isStoreError, type RequestError } from '@/lib/common/errors';
import { Refusal } from '@/lib/common/refusal';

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
export type SiteRefusalReason = keyof typeof STATUSES;
export const SITE_REFUSAL_REASONS = Object.keys(STATUSES) as SiteRefusalReason[];

export type SiteRefusal = Refusal<SiteRefusalReason>;

export function statusOf({ reason }: SiteRefusal): number {
  return STATUSES[reason];
}

export const UNKNOWN_SITE = new Refusal('unknown_site', 'There is no such site. Copy its snippet again.');

/** The refusal that an error amounts to, or null where the report may have been counted. */
export function refusalOf(error: RequestError): SiteRefusal | null {
  const { message, retryAfterSeconds } = error;
  if (error.code === 'body_too_large' || error.code === 'body_too_slow') return new Refusal('malformed', message);
  if (!isStoreError(error) || error.outcome === 'unknown') return null;
  return new Refusal('store_unavailable', message, { retryAfterSeconds });
}
