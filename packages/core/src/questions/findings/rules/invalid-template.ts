import type { ClusterRecord } from '../../../model/records.ts';
import type { Rule } from '../rule.ts';
import { defectHits, describeRefusal, toleratingObjects, type DefectHit } from '../written-defects.ts';

export const invalidTemplate: Rule<ClusterRecord, DefectHit> = {
  id: 'invalid-template',
  severity: 'error',
  summary: 'A misspelt, misplaced or malformed scheduling field, or a workload with no pod template',
  subjects: toleratingObjects,
  // The API server has checked what is in a cluster.
  check: (record) => (record.origin ? defectHits(record, 'invalid-placement') : []),
  describe: describeRefusal,
};
