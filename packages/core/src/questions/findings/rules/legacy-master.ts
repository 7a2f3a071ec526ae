import type { View } from '../../../cluster/view.ts';
import type { Node } from '../../../model/records.ts';
import type { Taint } from '../../../model/taint.ts';
import { matchingToleration } from '../../../model/taints/matching.ts';
import { narrowestToleration } from '../../../model/taints/near-miss.ts';
import { isOpenShift } from '../../../providers/platforms/openshift.ts';
import { atEntry, type Hit, type Rule } from '../rule.ts';
import { taintHits, type TaintHit } from '../taint-hits.ts';
import { asYaml, culprits } from '../wording.ts';
import { checkedWorkloads, type Checked } from '../workloads.ts';

export const MASTER = 'node-role.kubernetes.io/master';
const CONTROL_PLANE: Taint = { key: 'node-role.kubernetes.io/control-plane', effect: 'NoSchedule' };

function workloadHits(checked: Checked): Hit[] {
  const { written, pod } = checked;
  const index = written.findIndex(({ key }) => key === MASTER);
  const knowsNewKey = written.some(({ key }) => key === CONTROL_PLANE.key);
  if (index < 0 || knowsNewKey || matchingToleration(pod.spec.tolerations, CONTROL_PLANE)) return [];
  return [{ cause: 'toleration', objects: [atEntry(checked, index)] }];
}

function hasMasterTaint(view: View): boolean {
  return view.nodes.some(({ taints }) => taints.some(({ key }) => key === MASTER));
}

export const legacyMaster: Rule<Node | Checked, TaintHit | Hit> = {
  id: 'legacy-master',
  severity: 'warning',
  summary: 'The master taint, or a workload that tolerates master but not control-plane',
  *subjects(view) {
    if (isOpenShift(view)) return;
    yield* view.nodes;
    yield* checkedWorkloads(view);
  },
  check: (subject) =>
    'workload' in subject ? workloadHits(subject) : taintHits(subject, ({ key }) => key === MASTER),
  describe(hits, view) {
    const [first] = hits;
    if ('taint' in first) {
      const who = culprits(hits, 'node');
      return {
        taint: first.taint,
        message: `${who.text} ${who.verb('has', 'have')} the taint ${MASTER}, which was renamed to ${CONTROL_PLANE.key}. A toleration of one does not cover the other.`,
        fix: `Make sure that the nodes have ${CONTROL_PLANE.key}:NoSchedule and that their workloads tolerate it. Then remove the master taint.`,
      };
    }
    const who = culprits(hits, 'workload');
    const old = hasMasterTaint(view)
      ? 'Keep the old one, because some nodes still have'
      : 'Keep the old one while any node has';
    return {
      message: `${who.text} ${who.verb('tolerates', 'tolerate')} ${MASTER} but not ${CONTROL_PLANE.key}, to which it was renamed. kubeadm 1.24 sets both, and 1.25 only the new one.`,
      fix: `Add the toleration ${asYaml(narrowestToleration(CONTROL_PLANE))}. ${old} the master taint.`,
    };
  },
};
