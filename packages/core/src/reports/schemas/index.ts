export { effect, firstOf, name, objectRef, taint, toleration, type Frozen, type Infer } from './basics.ts';
export { declaredFields } from './declared-fields.ts';
export { deviceTaint } from './devices.ts';
export { diff } from './diff.ts';
export { change, edit, nodeTarget } from './edit.ts';
export { explanationReport, type Explanation, type ExplanationReport } from './explanation.ts';
export { findings, severity, type FindingReport, type Findings } from './findings.ts';
export { controlPlaneMove, dedication, keySuggestion, labelSuggestion, retirement } from './guides.ts';
export { impact, nodeChange, type ImpactReport, type Outcome } from './impact.ts';
export {
  matrixAttention,
  matrixColumnDetail,
  matrixDetail,
  matrixPicture,
  matrixWindow,
  searchResults,
  verdict,
  type MatrixAudit,
  type MatrixCell,
  type MatrixColumn,
  type MatrixCounts,
  type MatrixPicture,
  type MatrixRow,
  type MatrixWindow,
  type SearchResults,
} from './matrix.ts';
export { kubernetesRelease } from './release.ts';
export { pending, type Pending, type PendingLine } from './pending.ts';
export {
  ownerChange,
  poolSummary,
  type Capacity,
  type Durability,
  type OwnerChange,
  type Ownership,
  type PoolSummary,
  type PoolTaint,
} from './pools.ts';
export {
  knownTaint,
  nodeDetail,
  nodeRow,
  taintDetail,
  taintId,
  taintSummary,
  type KnownTaint,
  type TaintAge,
  type TaintedNode,
  type TaintOnNode,
  type TaintSummary,
} from './taints.ts';
export type { PoolRoom, Room } from './room.ts';
export { cure, drainPreview, whatIf, whatIfAction, type Cure, type WhatIfReport } from './what-if.ts';
export {
  incident,
  timeline,
  timelineDetail,
  timelineFilter,
  type Lane,
  type Timeline,
  type TimelineBasis,
  type TimelineDetail,
  type TimelineEntry,
  type TimelineFilter,
} from './timeline.ts';
