import { counted, listed } from '../../../base/text/phrases.ts';
import { daemonPlacement } from '../../../kubernetes/controllers/daemon-placement.ts';
import type { Node } from '../../../model/records.ts';
import type { Taint } from '../../../model/taint.ts';
import { formatTaint } from '../../../model/taints/identity.ts';
import { blockingTaints } from '../../../model/taints/matching.ts';
import { narrowestToleration } from '../../../model/taints/near-miss.ts';
import { isGuard } from '../../../providers/catalogue/index.ts';
import { standingTaints } from '../permanent-groups.ts';
import type { Hit, Rule } from '../rule.ts';
import { asYaml, culprits, subjectOf } from '../wording.ts';
import { checkedWorkloads, type Checked } from '../workloads.ts';

interface GapHit extends Hit {
  readonly checked: Checked;
  readonly node: Node;
  readonly taints: readonly Taint[];
}

export const daemonSetGap: Rule<Checked, GapHit> = {
  id: 'daemonset-gap',
  severity: 'warning',
  summary: 'A DaemonSet that selects nodes whose taints it does not tolerate',
  subjects: checkedWorkloads,
  check(checked, view) {
    const { pod, workload } = checked;
    // Its pods are each pinned to a node, so only the template tells which nodes it selects.
    if (checked.kind !== 'DaemonSet' || !workload.controller || checked.isInvalid) return [];
    return [...standingTaints(view).values()].flatMap(({ node, taints: standing }) => {
      const taints = blockingTaints(pod.spec.tolerations, standing);
      if (taints.length === 0 || daemonPlacement(pod, node) === 'not-selected') return [];
      return { cause: workload.key, objects: [checked, node], checked, node, taints };
    });
  },
  describe(hits, view) {
    const nodes = hits.map(({ node }) => node);
    const byText = new Map(hits.flatMap(({ taints }) => taints.map((taint) => [formatTaint(taint), taint])));
    const taints = [...byText.values()];
    const running = new Set(hits[0].checked.workload.podGroups.flat().map(({ nodeName }) => nodeName));
    const left = nodes.filter(({ name }) => running.has(name)).length;
    const old =
      left > 0 ? ` Its old pods on ${counted(left, 'node')} hide the gap, and will not be replaced.` : '';
    const tolerations = taints
      .filter((taint) => !isGuard(view, taint))
      .map((taint) => asYaml(narrowestToleration(taint)));
    return {
      taint: taints.length === 1 ? taints[0] : undefined,
      message: `${culprits(hits, 'workload').text} selects ${subjectOf(nodes, 'node').text} but does not tolerate ${listed([...byText.keys()])}, so it makes no pod there.${old}`,
      fix:
        tolerations.length > 0
          ? `If it should run there, tolerate ${listed(tolerations, Infinity)}. If not, leave those nodes out with node affinity.`
          : 'Repair the nodes. The DaemonSet returns to them once the taint is gone.',
    };
  },
};
