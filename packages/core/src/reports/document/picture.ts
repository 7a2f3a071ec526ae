import type { FirstOf } from '../../base/grouping.ts';
import type { ObjectRef } from '../../model/object.ts';
import type { ExplanationReport } from '../schemas/explanation.ts';
import type { ImpactReport } from '../schemas/impact.ts';
import type { Room } from '../schemas/room.ts';
import type { Text, Tone } from './document.ts';

/** Time runs through the steps, and each workload is a line through them. */
export interface Deletions {
  readonly steps: readonly { readonly label: string; readonly tone: Tone; readonly pods: number }[];
  readonly workloads: FirstOf<{
    readonly workload: ObjectRef;
    readonly replicas: number;
    readonly when: string;
    /** One for each step. */
    readonly counts: readonly number[];
    readonly replacements: Text;
    readonly pods: FirstOf<{ readonly name: string; readonly story: string }>;
  }>;
}

export type Picture =
  | ({ readonly of: 'deletions'; readonly title: string } & Deletions)
  | ({ readonly of: 'changes' } & Pick<ImpactReport, 'changes'>)
  | ({ readonly of: 'room' } & Pick<Room, 'pools'>)
  | ({ readonly of: 'flows' } & Pick<Room, 'flows'>)
  | ({ readonly of: 'funnel' } & Pick<ExplanationReport, 'nodeCount' | 'funnel'>)
  | ({ readonly of: 'tolerations' } & Pick<ExplanationReport, 'tolerations'>);
