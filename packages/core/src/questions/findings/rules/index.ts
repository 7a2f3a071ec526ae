import type { Rule } from '../rule.ts';
import { conditionTaintMismatch } from './condition-taint-mismatch.ts';
import { daemonSetGap } from './daemonset-gap.ts';
import { deviceRuleScope } from './device-rule-scope.ts';
import { disputedTaint } from './disputed-taint.ts';
import { evictionLoop } from './eviction-loop.ts';
import { failingPods } from './failing-pods.ts';
import { idleTaintedNodes } from './idle-tainted-nodes.ts';
import { impairedVolumes } from './impaired-volumes.ts';
import { invalidTaint } from './invalid-taint.ts';
import { invalidTemplate } from './invalid-template.ts';
import { invalidToleration } from './invalid-toleration.ts';
import { legacyAnnotation } from './legacy-annotation.ts';
import { legacyMaster } from './legacy-master.ts';
import { misplacedTolerations } from './misplaced-tolerations.ts';
import { nearMissToleration } from './near-miss-toleration.ts';
import { noAcceleratorRequest } from './no-accelerator-request.ts';
import { neverAdmitted } from './never-admitted.ts';
import { noOsSelector } from './no-os-selector.ts';
import { noPlaceToRun } from './no-place-to-run.ts';
import { nodeShutdown } from './node-shutdown.ts';
import { poolDrift } from './pool-drift.ts';
import { recentEvictions } from './recent-evictions.ts';
import { runningUntolerated } from './running-untolerated.ts';
import { stuckDisruption } from './stuck-disruption.ts';
import { stuckStartupTaint } from './stuck-startup-taint.ts';
import { stuckVolumeAttachment } from './stuck-volume-attachment.ts';
import { taintedDevice } from './tainted-device.ts';
import { toleratesEverything } from './tolerates-everything.ts';
import { tolerationWithoutAffinity } from './toleration-without-affinity.ts';
import { undeclaredStartupTaint } from './undeclared-startup-taint.ts';

export const RULES: readonly Rule[] = [
  invalidTaint,
  invalidToleration,
  misplacedTolerations,
  invalidTemplate,
  evictionLoop,
  failingPods,
  recentEvictions,
  disputedTaint,
  impairedVolumes,
  stuckVolumeAttachment,
  nodeShutdown,
  conditionTaintMismatch,
  stuckStartupTaint,
  undeclaredStartupTaint,
  stuckDisruption,
  legacyAnnotation,
  legacyMaster,
  nearMissToleration,
  daemonSetGap,
  runningUntolerated,
  taintedDevice,
  deviceRuleScope,
  poolDrift,
  noPlaceToRun,
  neverAdmitted,
  noOsSelector,
  toleratesEverything,
  tolerationWithoutAffinity,
  idleTaintedNodes,
  noAcceleratorRequest,
];
