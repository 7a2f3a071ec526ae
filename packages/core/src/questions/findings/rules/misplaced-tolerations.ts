import type { View } from '../../../cluster/view.ts';
import { admit } from '../../../kubernetes/admission/admit.ts';
import { isController, isPod, type ClusterRecord } from '../../../model/records.ts';
import type { Toleration } from '../../../model/taint.ts';
import { passesTaints } from '../../../model/taints/matching.ts';
import { permanentGroups, selectedIn } from '../permanent-groups.ts';
import type { Rule } from '../rule.ts';
import { culprits, subjectOf } from '../wording.ts';
import { defectHits, toleratingObjects, type DefectHit } from '../written-defects.ts';

interface MisplacedHit extends DefectHit {
  readonly record: ClusterRecord;
}

function gainSentence(view: View, record: ClusterRecord, moved: readonly Toleration[]): string {
  if (!isController(record) && !isPod(record)) return '';
  const { pod } = admit(view, record);
  const { tolerations } = pod.spec;
  const gained = permanentGroups(view)
    .filter(({ taints }) => !passesTaints(tolerations, taints))
    .filter(({ taints }) => passesTaints([...tolerations, ...moved], taints))
    .flatMap((group) => selectedIn(group, pod));
  return gained.length > 0
    ? ` Once they are moved, it would fit the taints of ${subjectOf(gained, 'node').text}.`
    : '';
}

export const misplacedTolerations: Rule<ClusterRecord, MisplacedHit> = {
  id: 'misplaced-tolerations',
  severity: 'error',
  summary: 'Tolerations at a level of the manifest where they do nothing',
  subjects: toleratingObjects,
  check: (record) => defectHits(record, 'misplaced-tolerations').map((hit) => ({ ...hit, record })),
  describe(hits, view) {
    const [{ defect, record }] = hits;
    const who = culprits(hits, 'workload');
    return {
      message: `${who.text} ${who.verb('has', 'have')} ${defect.path}, but ${defect.message}.`,
      fix: defect.fix + (who.count === 1 ? gainSentence(view, record, defect.tolerations ?? []) : ''),
    };
  },
};
