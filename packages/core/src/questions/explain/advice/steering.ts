import { counted } from '../../../base/text/phrases.ts';
import type { Node } from '../../../model/records.ts';
import type { Taint } from '../../../model/taint.ts';
import { formatTaint } from '../../../model/taints/identity.ts';
import { tolerates } from '../../../model/taints/matching.ts';
import { reservesPool } from '../../../providers/catalogue/index.ts';
import type { PodFacts } from '../facts.ts';

/** A label that all of the pool has and no other node does, the taint's own key for choice. */
function distinguishingLabel(
  pool: readonly Node[],
  others: readonly Node[],
  taint: Taint,
): string | undefined {
  const labels = pool[0]?.labels ?? {};
  const key = [taint.key, ...Object.keys(labels)].find(
    (each) =>
      labels[each] !== undefined &&
      each !== 'kubernetes.io/hostname' &&
      pool.every((node) => node.labels[each] === labels[each]) &&
      others.every((node) => node.labels[each] !== labels[each]),
  );
  return key && `${key}=${labels[key]}`;
}

/** A toleration lets a pod into a pool, but does not send it there. */
export function adviseOnSteering({ view, candidate: { pod }, analysis: { feasible } }: PodFacts): string[] {
  const keyed = pod.spec.tolerations.filter(({ key }) => key !== undefined);
  const entryTo = (node: Node): Taint | undefined =>
    node.taints.find(
      (taint) => keyed.some((each) => tolerates(each, taint)) && reservesPool(view, taint, node),
    );
  const sample = pod.owner?.kind === 'DaemonSet' ? undefined : feasible.find(entryTo);
  const taint = sample && entryTo(sample);
  const outside = taint ? feasible.filter((node) => !entryTo(node)).length : 0;
  if (!taint || outside === 0) return [];
  const isInPool = ({ taints }: Node): boolean =>
    taints.some(({ key, value }) => key === taint.key && value === taint.value);
  const label = distinguishingLabel(
    view.nodes.filter(isInPool),
    view.nodes.filter((node) => !isInPool(node)),
    taint,
  );
  const how = label
    ? `add the node selector ${label}, or a node affinity on that label`
    : 'give its nodes a label of their own and select it';
  return [
    `Tolerating ${formatTaint(taint)} does not attract the pod: it may also land on ${counted(outside, 'other node')}. To keep it in that pool, ${how}.`,
  ];
}
