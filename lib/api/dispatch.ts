import { notFound, RequestError } from '@/lib/common/errors';
import { readBody } from '@/lib/http/body';
import { errorReply, toResponse, type PlainReply, type PlainRequest } from '@/lib/http/plain';
import { createRouter, type RouteMatch } from '@/lib/http/router';
import { API_PREFIX } from '@/lib/paths';
import { explainFailure } from './failure';
import { openApiRoute } from './openapi';
import { answerOwnerRoute } from './owner-api';
import { publicRoutes } from './public';
import { failureReply, type PublicRoute } from './public/public-route';
import { ownerRoutes } from './routes';
import type { Services } from './services';

export type Peer = Pick<PlainRequest, 'address' | 'viaTrustedProxy'>;

const publicRouter = createRouter(publicRoutes);
const ownerRouter = createRouter(
  [...ownerRoutes, openApiRoute].map((route) => ({ ...route, path: API_PREFIX + route.path })),
);

async function answerPublicRoute(
  { route, params }: RouteMatch<PublicRoute>,
  request: Request,
  services: Services,
  peer: Peer,
): Promise<PlainReply> {
  try {
    const body = await readBody(request, route.maxBodyBytes ?? 0);
    const header = (name: string): string | undefined => request.headers.get(name) ?? undefined;
    return await route.handle({ params, query: new URL(request.url).search.slice(1), header, body, ...peer }, services);
  } catch (error) {
    return failureReply(route, error, services);
  }
}

function noRoute(pathname: string): PlainReply {
  const allowed = [...publicRouter.methodsAt(pathname), ...ownerRouter.methodsAt(pathname)].join(', ');
  if (!allowed) return errorReply(notFound('route'));
  const reply = errorReply(new RequestError(405, 'method_not_allowed', `This route takes ${allowed}.`));
  return { ...reply, headers: { ...reply.headers, allow: allowed } };
}

/** Answers any request under /api or /s. Next's route handlers are calls to this. */
export async function dispatch(request: Request, services: Services, peer: Peer): Promise<Response> {
  const { pathname } = new URL(request.url);
  const publicMatch = publicRouter.match(request.method, pathname);
  if (publicMatch) return toResponse(await answerPublicRoute(publicMatch, request, services, peer));
  const ownerMatch = ownerRouter.match(request.method, pathname);
  if (!ownerMatch) return toResponse(noRoute(pathname));
  return answerOwnerRoute(ownerMatch, request, services, peer.address).catch((error: unknown) =>
    toResponse(errorReply(explainFailure(error, ownerMatch.route.path, services.log))),
  );
}
