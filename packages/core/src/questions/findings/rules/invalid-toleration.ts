import { compares, isComparisonGateOn } from '../../../kubernetes/admission/comparison-gate.ts';
import { isController, type ClusterRecord } from '../../../model/records.ts';
import type { Toleration } from '../../../model/taint.ts';
import { atEntry, type Hit, type Rule } from '../rule.ts';
import { culprits } from '../wording.ts';
import { defectHits, describeRefusal, toleratingObjects, type DefectHit } from '../written-defects.ts';

function writtenIn(record: ClusterRecord): readonly Toleration[] {
  if (isController(record)) return record.template.spec?.tolerations ?? [];
  if (record.kind === 'Pod') return (record.written ?? record.spec).tolerations;
  return record.kind === 'RuntimeClass' ? (record.scheduling?.tolerations ?? []) : [];
}

export const invalidToleration: Rule<ClusterRecord, DefectHit | Hit> = {
  id: 'invalid-toleration',
  severity: 'error',
  summary: 'A toleration that the API would refuse',
  subjects: toleratingObjects,
  check(record, view) {
    const index = writtenIn(record).findIndex(compares);
    const gated =
      index >= 0 && !view.memo(isComparisonGateOn)
        ? [{ cause: 'gate', objects: [atEntry(record, index)] }]
        : [];
    return [...defectHits(record, 'invalid-toleration'), ...gated];
  },
  describe(hits) {
    const [first, ...rest] = hits.filter((hit) => 'defect' in hit);
    if (first) return describeRefusal([first, ...rest]);
    const who = culprits(hits, 'object');
    return {
      severity: 'warning',
      message: `${who.text} ${who.verb('uses', 'use')} the operator Gt or Lt, which the API refuses unless the feature gate TaintTolerationComparisonOperators is on. It is off by default.`,
      fix: 'Use Equal or Exists, or check that the gate is on. It needs Kubernetes 1.35 or later.',
    };
  },
};
