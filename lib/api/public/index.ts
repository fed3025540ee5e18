import { hitRoute } from './hit';
import { labelRoute } from './label';
import { operationRoutes } from './operations';
import { siteCountRoutes } from './site-counts';
import type { PublicRoute } from './public-route';

export const publicRoutes: PublicRoute[] = [
  hitRoute,
  labelRoute,
  ...siteCountRoutes,
  ...operationRoutes,
];
