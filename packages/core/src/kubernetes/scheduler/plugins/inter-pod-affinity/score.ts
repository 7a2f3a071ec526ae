import type { Node, Pod, PodAffinityTerm } from '../../../../model/records.ts';
import { addCount } from '../../counts.ts';
import { MAX_SCORE, type Score } from '../../plugin.ts';
import { holdersIn, Terms } from './terms.ts';

/** What a placed pod's required affinity for this pod counts as. */
const HARD_WEIGHT = 1;

/** Sums the weights of the pod's own preferences, and of those that placed pods have about it. */
export const score: Score = {
  reads: { pod: ['spec', 'namespace', 'labels'], kinds: ['Namespace'] },
  weight: 2,
  prepare(pod, view) {
    const terms = new Terms(view);
    const byKey = new Map<string, Map<string, number>>();
    const add = ({ topologyKey = '' }: PodAffinityTerm, { labels }: Node, weight: number): void => {
      const domain = labels[topologyKey];
      if (domain === undefined) return;
      const weights = byKey.get(topologyKey) ?? new Map<string, number>();
      byKey.set(topologyKey, weights);
      addCount(weights, domain, weight);
    };
    const addTermsOf = (other: Pod, node: Node, count = 1): void => {
      for (const term of other.spec.affinity)
        if (terms.matches(term, other, pod)) add(term, node, count * HARD_WEIGHT);
      for (const { term, weight } of other.spec.preferences)
        if (terms.matches(term, other, pod)) add(term, node, count * weight);
    };
    for (const { term, weight } of pod.spec.preferences)
      terms.eachMatch(term, pod, (_, node) => add(term, node, weight));
    for (const holders of holdersIn(view.podIndexes.byPreference, pod.labels))
      terms.onNodes(holders, addTermsOf);
    return {
      score(nodes, scores) {
        scores.fill(0, 0, nodes.length);
        if (byKey.size === 0) return;
        for (const [key, weights] of byKey) {
          nodes.forEach(({ node }, index) => {
            const domain = node.labels[key];
            if (domain !== undefined) scores[index] = (scores[index] ?? 0) + (weights.get(domain) ?? 0);
          });
        }
        const sums = scores.subarray(0, nodes.length);
        let [lowest, highest] = [Infinity, -Infinity];
        for (const sum of sums) [lowest, highest] = [Math.min(lowest, sum), Math.max(highest, sum)];
        sums.forEach((sum, index) => {
          scores[index] =
            highest > lowest ? Math.floor(MAX_SCORE * ((sum - lowest) / (highest - lowest))) : 0;
        });
      },
      update({ pod: other, node, count }) {
        for (const { term, weight } of pod.spec.preferences)
          if (terms.matches(term, pod, other)) add(term, node, count * weight);
        addTermsOf(other, node, count);
      },
    };
  },
};
