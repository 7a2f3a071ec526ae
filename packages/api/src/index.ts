import { explainRoutes } from './routes/explain.ts';
import { fileRoutes } from './routes/files.ts';
import { findingRoutes } from './routes/findings.ts';
import { guideRoutes } from './routes/guides.ts';
import { historyRoutes } from './routes/history.ts';
import { matrixRoutes } from './routes/matrix.ts';
import { objectRoutes } from './routes/objects.ts';
import { planRoutes } from './routes/plan.ts';
import { poolRoutes } from './routes/pools.ts';
import { statusRoutes } from './routes/status.ts';
import { taintRoutes } from './routes/taints.ts';

export * from './impact.ts';
export type * from './ownership.ts';
export * from './openapi.ts';
export * from './plan.ts';
export * from './route.ts';
export * from './routes/explain.ts';
export * from './routes/files.ts';
export * from './routes/findings.ts';
export * from './routes/guides.ts';
export * from './routes/history.ts';
export * from './routes/matrix.ts';
export * from './routes/objects.ts';
export * from './routes/plan.ts';
export * from './routes/pools.ts';
export * from './routes/status.ts';
export * from './routes/taints.ts';
export * from './schemas.ts';

/** The whole HTTP contract. The web app imports only types from this package, so that zod stays out of its bundle. */
export const ROUTES = {
  ...statusRoutes,
  ...objectRoutes,
  ...explainRoutes,
  ...matrixRoutes,
  ...planRoutes,
  ...historyRoutes,
  ...guideRoutes,
  ...taintRoutes,
  ...poolRoutes,
  ...findingRoutes,
  ...fileRoutes,
} as const;

export type Routes = typeof ROUTES;
