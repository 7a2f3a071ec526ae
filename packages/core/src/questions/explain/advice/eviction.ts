import { formatSeconds } from '../../../base/text/phrases.ts';
import type { Node } from '../../../model/records.ts';
import type { Taint } from '../../../model/taint.ts';
import { evictionDelay } from '../../../model/taints/eviction-delay.ts';
import { formatTaint, formatToleration } from '../../../model/taints/identity.ts';
import { tolerates } from '../../../model/taints/matching.ts';
import { isTransient } from '../../../providers/catalogue/index.ts';
import type { PodFacts } from '../facts.ts';

const MOST_TAINTS = 3;

/** The scheduler ignores `tolerationSeconds`, so it places a pod where it will be evicted, again and again. */
export function adviseOnEviction({ view, candidate: { pod }, analysis }: PodFacts): string[] {
  const { tolerations } = pod.spec;
  const samples = new Map<readonly Taint[], Node>();
  for (const node of analysis.feasible) if (node.taints.length > 0) samples.set(node.taints, node);
  const advice = [...samples].flatMap(([taints, node]) => {
    const delay = evictionDelay(
      tolerations,
      taints.filter((taint) => !isTransient(view, taint, node)),
    );
    if (delay.type !== 'timed') return [];
    const [first, ...later] = tolerations.filter((each) => tolerates(each, delay.taint));
    const unlimited = later.find(({ tolerationSeconds }) => tolerationSeconds === undefined);
    const when = delay.seconds === 0 ? 'at once' : `after ${formatSeconds(delay.seconds)}`;
    const lead = `On nodes with ${formatTaint(delay.taint)} the pod is evicted ${when}, and a replacement can land there again.`;
    return first && unlimited
      ? `${lead} The first toleration that matches decides: reorder them so that ${formatToleration(unlimited)} comes before ${formatToleration(first)}, or remove the timed one.`
      : `${lead} Remove tolerationSeconds from the toleration that matches, or keep the pod off those nodes. Appending another toleration changes nothing.`;
  });
  return [...new Set(advice)].slice(0, MOST_TAINTS);
}
