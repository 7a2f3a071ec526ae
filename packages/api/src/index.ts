import { diffRoutes } from './routes/diff.ts';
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
import { timelineRoutes } from './routes/timeline.ts';
import { whatIfRoutes } from './routes/what-if.ts';

export type {
  Capacity,
  Durability,
  FindingReport as Finding,
  Findings,
  ImpactReport as Impact,
  KnownTaint,
  OwnerChange,
  Ownership,
  Pending,
  PendingLine,
  PoolSummary,
  PoolTaint,
  TaintAge,
  TaintedNode,
  TaintOnNode,
  TaintSummary,
} from '@taintmap/core/schemas';
export { openApiDocument } from './openapi.ts';
export { API_PREFIX, type BodyOf, type QueryOf, type ResponseOf, type Route } from './route.ts';
export { explainRoutes } from './routes/explain.ts';
export { fileRoutes } from './routes/files.ts';
export { findingRoutes } from './routes/findings.ts';
export { guideRoutes } from './routes/guides.ts';
export { historyRoutes, type SinceEdit, type HistorySummary } from './routes/history.ts';
export { matrixRoutes, type MatrixDetail, type MatrixSpec } from './routes/matrix.ts';
export { objectRoutes } from './routes/objects.ts';
export { planRoutes, type ApplyEvent, type NodeChoice, type NodeResult } from './routes/plan.ts';
export { poolRoutes } from './routes/pools.ts';
export { statusRoutes, type SourceStatus, type SourceSummary } from './routes/status.ts';
export { taintRoutes, type TaintedNodeFilter } from './routes/taints.ts';
export { diffRoutes } from './routes/diff.ts';
export { whatIfRoutes } from './routes/what-if.ts';
export { timelineRoutes } from './routes/timeline.ts';
export type { Problem } from './schemas.ts';
export type { Session, SignInFailure } from './session.ts';

/** The whole HTTP contract. The web app imports only types from this package, so that zod stays out of its bundle. */
export const ROUTES = {
  ...statusRoutes,
  ...objectRoutes,
  ...explainRoutes,
  ...matrixRoutes,
  ...planRoutes,
  ...whatIfRoutes,
  ...diffRoutes,
  ...historyRoutes,
  ...timelineRoutes,
  ...guideRoutes,
  ...taintRoutes,
  ...poolRoutes,
  ...findingRoutes,
  ...fileRoutes,
} as const;

export type Routes = typeof ROUTES;
