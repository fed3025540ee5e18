import { botIntakeRoutes } from './bots';
import { hitRoute } from './hit';
import { labelRoute } from './label';
import { miniAppRoutes } from './mini-app';
import { operationRoutes } from './operations';
import { siteCountRoutes } from './site-counts';
import type { PublicRoute } from './public-route';
import { scriptRoutes } from './scripts';
import { readingRoute } from './reading';
import { vitalsRoute } from './vitals';
import { topPagesRoute } from './top-pages';

export const publicRoutes: PublicRoute[] = [
  hitRoute,
  labelRoute,
  ...botIntakeRoutes,
  ...siteCountRoutes,
  ...scriptRoutes,
  ...operationRoutes,
  readingRoute,
  vitalsRoute,
  topPagesRoute,
  ...miniAppRoutes,
];
