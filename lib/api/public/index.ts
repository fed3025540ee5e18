import { hitRoute } from './hit';
import { operationRoutes } from './operations';
import type { PublicRoute } from './public-route';

export const publicRoutes: PublicRoute[] = [
  hitRoute,
  ...operationRoutes,
];
