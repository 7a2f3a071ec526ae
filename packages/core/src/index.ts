export { compareText } from './base/compare.ts';
export { firstOf, groupsOf, type FirstOf } from './base/grouping.ts';
export { memoize } from './base/memoize.ts';
export { answer, shared, type Question } from './base/question.ts';
export { sameValue } from './base/same-value.ts';
export { counted, formatCount, formatSeconds, listed } from './base/text/phrases.ts';
export { printable } from './base/text/printable.ts';
export { shellCommand } from './base/text/shell.ts';
export { clusterCommand, kubectl, type Destination } from './wording/kubectl.ts';
export { shortHash } from './base/text/short-hash.ts';
export { UserError, type ErrorCode } from './base/user-error.ts';
export { isShown, shownAmong, type Audience } from './cluster/audience.ts';
export { byWorkload } from './cluster/by-workload.ts';
export { Cluster, type ClusterOptions } from './cluster/cluster.ts';
export { COMPLETE, coverageGap, NOT_GIVEN, type Coverage } from './cluster/coverage.ts';
export { subjectKeyOf, timeOfEvent } from './cluster/events.ts';
export { quoted, quotedOfOwn, withoutForeignNames } from './cluster/foreign-text.ts';
export { borrowers, inPlaceOf } from './cluster/manifests.ts';
export { nodeGroupsOf } from './cluster/node-groups.ts';
export { objectNameOf, podSpecPath, readPodTemplate } from './cluster/projection/project-controller.ts';
export { parseTime } from './cluster/projection/project-meta.ts';
export { FailedPods } from './cluster/failed-pods.ts';
export { withTaints } from './cluster/projection/project-node.ts';
export { DISRUPTION_REASONS, specFieldsOf } from './cluster/projection/project-pod.ts';
export {
  project,
  projectReplica,
  REPLICA_FIELDS,
  UNSCHEDULED_FIELDS,
  type Projection,
  type ProjectOptions,
} from './cluster/projection/project.ts';
export { View } from './cluster/view.ts';
export {
  findWorkload,
  podsOf,
  shownPodCount,
  shownPods,
  shownWorkloads,
  topOwnerOf,
  workloadsOf,
} from './cluster/workloads.ts';
export { withDaemonTolerations, withDefaultTolerations } from './kubernetes/admission/added-tolerations.ts';
export { admit, admitManifest, isManifest } from './kubernetes/admission/admit.ts';
export { daemonPlacement } from './kubernetes/controllers/daemon-placement.ts';
export { isNewerThanKnown } from './kubernetes/releases.ts';
export { valueAt } from './model/field-path.ts';
export {
  ALL_KINDS,
  apiVersionOf,
  CONTROLLER_KINDS,
  isControllerKind,
  KINDS,
  knownKind,
  type Kind,
} from './model/kinds.ts';
export { changedPod } from './model/layout.ts';
export {
  compareRefs,
  DEFECT_RULES,
  nameKey,
  qualifiedName,
  refKey,
  refOf,
  type Defect,
  type DryRun,
  type ObjectRef,
  type Origin,
} from './model/object.ts';
export { formatAmount, toQuantity } from './model/quantity.ts';
export {
  isController,
  isNode,
  isPod,
  type ClusterRecord,
  type Controller,
  type FailedPod,
  type CustomPart,
  type FieldWrite,
  type Node,
  type Plain,
  type Pod,
} from './model/records.ts';
export type { Labels } from './model/selector.ts';
export { matchesSelector } from './model/selectors/label-selector.ts';
export { parseSelector } from './model/selectors/parse-selector.ts';
export { CORDON_FIELD, OTHER_FIELDS, TAINTS_FIELD } from './model/shapes/managed-fields.ts';
export { dictionary, isObject, type Shape } from './model/shapes/shape.ts';
export { EFFECTS, type Effect, type Taint, type Toleration } from './model/taint.ts';
export { evictionDelay } from './model/taints/eviction-delay.ts';
export { bareTaint, classOfTaint, formatTaint, formatToleration, taintId } from './model/taints/identity.ts';
export { isEffect, keyProblem, validateTaints, valueProblem } from './model/taints/validation.ts';
export { VERDICTS, type Verdict } from './model/taints/verdict.ts';
export { parseVersion } from './model/version.ts';
export { DUMP_COMMAND, DUMP_MARK, isPassedOver, mayHoldObjects } from './wording/dumps.ts';
