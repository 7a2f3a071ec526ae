import { planRoutes } from './routes/plan.ts';
import { statusRoutes } from './routes/status.ts';

export * from './impact.ts';
export * from './plan.ts';
export * from './route.ts';
export * from './routes/plan.ts';
export * from './routes/status.ts';
export * from './schemas.ts';

/** The whole HTTP contract. The web app imports only types from this package, so that zod stays out of its bundle. */
export const ROUTES = {
  ...statusRoutes,
  ...planRoutes,
} as const;

export type Routes = typeof ROUTES;
