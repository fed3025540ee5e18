import { isPermitted, reaches, type Caller, type Permission } from '@/lib/accounts/caller';
import { withoutMoney } from '@/lib/accounts/without-money';
import { invalid, notFound, RequestError } from '@/lib/common/errors';
import type { Resource } from '@/lib/common/resource';
import { baseUrlOf, isSameOrigin } from '@/lib/http/base-url';
import { parseJson, readBody } from '@/lib/http/body';
import { jsonReply, toResponse } from '@/lib/http/plain';
import type { RouteMatch } from '@/lib/http/router';
import { foldBeforeReading } from '@/lib/sites/store/backlog';
import { takeCsvFormat } from './csv-export';
import type { Route } from './route';
import type { Services } from './services';
import { validated } from './validate';

const MAX_JSON_BYTES = 1024 * 1024;
/** Anyone may send these, on thousands of connections at once. */
const MAX_PUBLIC_JSON_BYTES = 4_096;

function resourceIn({ siteId, botId }: Record<string, string>): Resource | undefined {
  if (siteId) return { kind: 'site', id: siteId };
  return botId ? { kind: 'bot', id: botId } : undefined;
}

function checkAccess(caller: Caller | null, permission: Permission, resource: Resource | undefined): void {
  if (!caller)
    throw new RequestError(401, 'unauthorized', 'Sign in, or send a valid token as "Authorization: Bearer …".');
  // Out of reach looks the same as absent, so that nobody learns which ids exist.
  if (resource && !reaches(caller, resource)) throw notFound(resource.kind);
  if (!isPermitted(caller, permission, resource)) throw new RequestError(403, 'forbidden', 'You may not do this.');
}

/** Cookies go along with any site's requests, so a change that a token does not vouch for must come from our pages. */
function checkNotForged({ method, headers }: Request, caller: Caller | null, publicUrl: string | undefined): void {
  if (method === 'GET' || method === 'HEAD' || caller?.via === 'token') return;
  const isFromBrowser = headers.has('origin') || headers.has('sec-fetch-site');
  if ((caller || isFromBrowser) && !isSameOrigin(headers, publicUrl)) {
    throw new RequestError(403, 'cross_site_request', 'This request did not come from a Footfall page.');
  }
}

/** PostgreSQL cannot hold NUL in text, and no input has a use for it. */
function refuseNul(text: string, nul: RegExp): void {
  if (nul.test(text)) throw invalid('The request holds a NUL character.');
}

async function readJson(request: Request, { access }: Route): Promise<unknown> {
  const bytes = await readBody(request, access === 'public' ? MAX_PUBLIC_JSON_BYTES : MAX_JSON_BYTES);
  refuseNul(bytes.toString('latin1'), /(?<!\\)(\\\\)*\\u0000/);
  return bytes.length ? parseJson(bytes) : {};
}

export async function answerOwnerRoute(
  { route, params }: RouteMatch<Route>,
  request: Request,
  services: Services,
  address: string,
): Promise<Response> {
  const url = new URL(request.url);
  const { search, searchParams } = url;
  const { publicUrl } = services.settings;
  refuseNul(search, /%00/);
  const caller = await (await services.accounts()).identify(request.headers, searchParams.get('share'));
  searchParams.delete('share');
  if (route.access !== 'public') checkAccess(caller, route.access, resourceIn(params));
  checkNotForged(request, caller, publicUrl);
  if (params.siteId) await foldBeforeReading(services.db, [params.siteId]);

  const write =
    takeCsvFormat(route, url) ?? ((reply: unknown): Response => toResponse(jsonReply(route.status ?? 200, reply)));
  const replyHeaders = new Headers();
  const context = {
    caller,
    params,
    query: route.query && validated(route.query, Object.fromEntries(searchParams)),
    body: route.body && validated(route.body, await readJson(request, route)),
    request,
    address,
    baseUrl: baseUrlOf(request.headers, publicUrl),
    replyHeaders,
  };
  const isShared =
    caller?.via === 'share' && route.access === 'read' && route.method === 'GET' && !('contentType' in route.reply);
  const result = await (isShared
    ? services.guests.load(request.url, (db) =>
        route.handle({ ...context, services: { ...services, db, bots: { ...services.bots, db } } }),
      )
    : route.handle({ ...context, services }));
  if (route.method !== 'GET' && params.siteId) services.sites.directory.forget(params.siteId);
  const shown = (reply: unknown): unknown => (caller?.hidesMoney ? withoutMoney(reply) : reply);
  // Parsing drops what the schema does not name, so a record's internal fields cannot leak.
  const response = 'contentType' in route.reply ? (result as Response) : write(shown(route.reply.parse(result)));
  replyHeaders.forEach((value, name) => response.headers.append(name, value));
  return response;
}
