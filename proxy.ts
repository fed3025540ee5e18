import { NextResponse, type NextRequest } from 'next/server';
import { PAGE_PATH_HEADER } from '@/lib/common/return-path';
import { contentSecurityPolicy, FRAME_ORIGINS_HEADER } from '@/lib/http/security-headers';

/** Gives each page a fresh nonce. Next finds it in the request's policy and puts it on its own scripts. */
export function proxy(request: NextRequest): NextResponse {
  const nonce = btoa(crypto.randomUUID());
  const frameOrigins = request.headers.get(FRAME_ORIGINS_HEADER);
  const policy = contentSecurityPolicy(nonce, { allowEval: process.env.NODE_ENV === 'development', frameOrigins });
  const headers = new Headers(request.headers);
  headers.set(PAGE_PATH_HEADER, request.nextUrl.pathname + request.nextUrl.search);
  headers.set('x-nonce', nonce);
  headers.set('content-security-policy', policy);
  const response = NextResponse.next({ request: { headers } });
  response.headers.set('content-security-policy', policy);
  if (!frameOrigins) response.headers.set('x-frame-options', 'DENY');
  return response;
}

/** Next buffers the body of every request that passes through here, so uploads to /api must not. */
export const config = { matcher: '/((?!api/|s/|_next/static/).*)' };
