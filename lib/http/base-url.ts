/** The address that this instance is reached at: FOOTFALL_URL if set, else what the request itself was sent to. */
export function baseUrlOf(headers: Headers, publicUrl: string | undefined): string {
  if (publicUrl) return publicUrl;
  const protocol = headers.get('x-forwarded-proto')?.startsWith('https') ? 'https' : 'http';
  const host = headers.get('host') ?? '';
  return `${protocol}://${/^[\w.:[\]-]{1,260}$/.test(host) ? host : 'localhost'}`;
}

/** Whether a browser sent the request from one of Footfall's own pages. */
export function isSameOrigin(headers: Headers, publicUrl: string | undefined): boolean {
  // Browsers send this only to HTTPS and localhost. It stays right behind a proxy that rewrites Host.
  const fetchSite = headers.get('sec-fetch-site');
  if (fetchSite) return fetchSite === 'same-origin';
  const origin = headers.get('origin') ?? '';
  if (!URL.canParse(origin)) return false;
  return (
    new URL(origin).host === headers.get('host') || (publicUrl !== undefined && origin === new URL(publicUrl).origin)
  );
}
