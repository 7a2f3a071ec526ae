import type { ExplanationReport } from '../schemas/explanation.ts';
import type { Impact } from '../schemas/impact.ts';

export type Picture =
  | ({ readonly of: 'deletions' } & Pick<Impact, 'evictions'>)
  | ({ readonly of: 'changes' } & Pick<Impact, 'changes'>)
  | ({ readonly of: 'funnel' } & Pick<ExplanationReport, 'nodeCount' | 'funnel'>)
  | ({ readonly of: 'tolerations' } & Pick<ExplanationReport, 'tolerations'>);
