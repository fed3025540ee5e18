import { operationRoutes } from './operations';
import type { PublicRoute } from './public-route';

export const publicRoutes: PublicRoute[] = [
  ...operationRoutes,
];
