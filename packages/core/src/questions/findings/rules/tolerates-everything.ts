import { passesTaints } from '../../../model/taints/matching.ts';
import { CORDON_TAINT } from '../../../providers/catalogue/index.ts';
import { atEntry, type Rule } from '../rule.ts';
import { culprits } from '../wording.ts';
import { checkedWorkloads, type Checked } from '../workloads.ts';

const FAILED_NODES = ['not-ready', 'unreachable'].map((name) =>
  ['NoSchedule', 'NoExecute'].map((effect) => ({ key: `node.kubernetes.io/${name}`, effect })),
);

export const toleratesEverything: Rule<Checked> = {
  id: 'tolerates-everything',
  severity: 'info',
  summary: 'A workload that would land on cordoned and failed nodes',
  subjects: checkedWorkloads,
  check(checked) {
    if (checked.isDaemonSet || checked.isStatic || checked.isInvalid) return [];
    const { tolerations } = checked.pod.spec;
    if (!FAILED_NODES.some((taints) => passesTaints(tolerations, [CORDON_TAINT, ...taints]))) return [];
    const index = checked.written.findIndex(({ key }) => !key || key === CORDON_TAINT.key);
    return [{ cause: 'all', objects: [atEntry(checked, index)] }];
  },
  describe(hits) {
    const who = culprits(hits, 'workload');
    return {
      message: `${who.text} would land on cordoned and failed nodes, so a drain can put a pod straight back on the node that it left.`,
      fix: 'Replace the catch-all toleration with one for each taint that is meant.',
    };
  },
};
