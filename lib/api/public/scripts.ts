import Negotiator from 'negotiator';
import { notFound, RequestError } from '@/lib/common/errors';
import { baseUrlOf } from '@/lib/http/base-url';
import type { PlainReply, PlainRequest } from '@/lib/http/plain';
import { BUSUANZI_SCRIPT_NAME, PYTHON_SDK_PATH, SCRIPT_NAME, SDK_TARBALL_PATH } from '@/lib/paths';
import { SCRIPT_CACHE_MINUTES } from '@/lib/sites/model/measures';
import { vitalsCode } from '@/lib/sites/script/generated/vitals';
import { fixedScript, ORIGINAL_SCRIPT_HEADERS, scriptOf, type SiteScript } from '@/lib/sites/script/site-script';
import { ANY_ORIGIN, refuseReadably } from './intake-replies';
import type { PublicRoute } from './public-route';

/** How long a browser may go on with a site's old settings. */
const SCRIPT_MAX_AGE_SECONDS = SCRIPT_CACHE_MINUTES * 60;
const COMPRESSIONS = ['br', 'gzip'] as const;

/** The smallest that the browser takes. Browsers list gzip first, so their order is no guide. */
function chooseEncoding(acceptEncoding: string | undefined): 'br' | 'gzip' | 'identity' {
  const accepted = new Negotiator({ headers: { 'accept-encoding': acceptEncoding } }).encodings(COMPRESSIONS);
  return COMPRESSIONS.find((encoding) => accepted.includes(encoding)) ?? 'identity';
}

function addressHeaders(request: PlainRequest): Headers {
  return new Headers(['host', 'x-forwarded-proto'].map((name): [string, string] => [name, request.header(name) ?? '']));
}

export function scriptReply(request: PlainRequest, { etag, bodies }: SiteScript): PlainReply {
  const headers = {
    ...ANY_ORIGIN,
    ...ORIGINAL_SCRIPT_HEADERS,
    'cross-origin-resource-policy': 'cross-origin',
    'cache-control': `public, max-age=${SCRIPT_MAX_AGE_SECONDS}`,
    vary: 'accept-encoding',
    etag,
  };
  if (request.header('if-none-match')?.includes(etag.slice(2))) return { status: 304, headers, body: '' };
  const encoding = chooseEncoding(request.header('accept-encoding'));
  return {
    status: 200,
    headers: {
      ...headers,
      'content-type': 'text/javascript; charset=utf-8',
      ...(encoding !== 'identity' && { 'content-encoding': encoding }),
    },
    body: bodies[encoding],
  };
}

function trackerRoute(name: string, summary: string): PublicRoute {
  return {
    method: 'GET',
    path: `/s/{siteId}/${name}`,
    summary,
    documentation: { reply: 'text/javascript' },
    async handle(request, { sites, settings: { publicUrl } }) {
      const site = await sites.directory.find(request.params.siteId ?? '');
      if (!site) throw notFound('site');
      const baseUrl = baseUrlOf(addressHeaders(request), publicUrl);
      return scriptReply(request, scriptOf(site, { baseUrl, isFromRequest: !publicUrl }));
    },
  };
}

const vitalsScriptRoute: PublicRoute = {
  method: 'GET',
  path: '/s/{siteId}/vitals.js',
  summary: 'The module that the tracker loads to measure Core Web Vitals, where the site has `measureVitals`',
  documentation: { reply: 'text/javascript' },
  async handle(request, { sites }) {
    const site = await sites.directory.find(request.params.siteId ?? '');
    if (!site) throw notFound('site');
    if (!site.measureVitals)
      throw new RequestError(403, 'turned_off', 'Core Web Vitals are switched off for this site.');
    return scriptReply(request, fixedScript(vitalsCode));
  },
  refuse: refuseReadably,
};

export const scriptRoutes: PublicRoute[] = [
  trackerRoute(SCRIPT_NAME, 'The tracker, with the site’s settings in it'),
  trackerRoute(BUSUANZI_SCRIPT_NAME, 'The same tracker, under the name that busuanzi themes ask for'),
  vitalsScriptRoute,
  {
    method: 'GET',
    path: SDK_TARBALL_PATH,
    summary: 'The package footfall-sdk, for `npm install`',
    documentation: { reply: 'application/gzip' },
    async handle() {
      const { sdkTarballBase64 } = await import('./generated/sdk-tarball');
      const headers = { 'content-type': 'application/gzip', 'cache-control': 'no-cache' };
      return { status: 200, headers, body: Buffer.from(sdkTarballBase64, 'base64') };
    },
  },
  {
    method: 'GET',
    path: PYTHON_SDK_PATH,
    summary: 'The module that counts a Python bot’s updates',
    documentation: { reply: 'text/plain' },
    async handle() {
      const { pythonSdk } = await import('./generated/python-sdk');
      // As plain text, so that it can be read in a browser before it is run.
      const headers = { 'content-type': 'text/plain; charset=utf-8', 'cache-control': 'no-cache' };
      return { status: 200, headers, body: pythonSdk };
    },
  },
];
