/** For the dashboard's pages and the owner API. Public routes are meant to be loaded by other sites. */
export const SECURITY_HEADERS = {
  'x-content-type-options': 'nosniff',
  // Share and invitation links carry their secret in the address.
  'referrer-policy': 'same-origin',
  'cross-origin-opener-policy': 'same-origin',
  'permissions-policy': 'camera=(), microphone=(), geolocation=()',
};

/** Set by the dashboard's thread on every request, whatever the caller sent: who may frame the page, between spaces. */
export const FRAME_ORIGINS_HEADER = 'x-footfall-frame-origins';

interface PolicyOptions {
  /** For React's development build. */
  allowEval: boolean;
  frameOrigins: string | null;
}

/** Styles may be inline, as charts and bars are sized by attribute. */
export function contentSecurityPolicy(nonce: string, { allowEval, frameOrigins }: PolicyOptions): string {
  return [
    "default-src 'self'",
    `script-src 'nonce-${nonce}' 'strict-dynamic'${allowEval ? " 'unsafe-eval'" : ''}`,
    "style-src 'self' 'unsafe-inline'",
    "img-src 'self' data:",
    "object-src 'none'",
    "base-uri 'none'",
    "form-action 'self'",
    `frame-ancestors ${frameOrigins || "'none'"}`,
  ].join('; ');
}
