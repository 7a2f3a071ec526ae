import type { ExplanationReport } from '../schemas/explanation.ts';

export type Picture =
  | ({ readonly of: 'funnel' } & Pick<ExplanationReport, 'nodeCount' | 'funnel'>)
  | ({ readonly of: 'tolerations' } & Pick<ExplanationReport, 'tolerations'>);
