import type { ClusterRecord } from '../../../model/records.ts';
import { POOL_KINDS } from '../../../providers/pools/pools.ts';
import type { Rule } from '../rule.ts';
import { defectHits, describeRefusal, type DefectHit } from '../written-defects.ts';

export const invalidTaint: Rule<ClusterRecord, DefectHit> = {
  id: 'invalid-taint',
  severity: 'error',
  summary: 'A taint that the API would refuse',
  subjects: (view) => [...view.nodes, ...POOL_KINDS.flatMap((kind) => [...view.all(kind).values()])],
  check: (record) => defectHits(record, 'invalid-taint'),
  describe: describeRefusal,
};
