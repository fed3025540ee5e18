import type { Route } from '@/lib/api/route';
import { siteRoutes } from './sites';

export const ownerRoutes: Route[] = [
  ...siteRoutes,
];
