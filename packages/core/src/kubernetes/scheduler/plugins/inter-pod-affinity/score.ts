import type { Node, Pod, PodAffinityTerm } from '../../../../model/records.ts';
import { domainsOf } from '../../node-info.ts';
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
    const byKey = new Map<string, { readonly ofNode: Int32Array; readonly weights: Int32Array }>();
    const add = ({ topologyKey = '' }: PodAffinityTerm, { labels }: Node, weight: number): void => {
      const value = labels[topologyKey];
      if (value === undefined) return;
      const { ofNode, numbers } = domainsOf(view, topologyKey);
      const known = byKey.get(topologyKey) ?? { ofNode, weights: new Int32Array(numbers.size + 1) };
      const domain = numbers.get(value) ?? 0;
      known.weights[domain] = (known.weights[domain] ?? 0) + weight;
      byKey.set(topologyKey, known);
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
      score({ indexes }, scores) {
        const sums = scores.subarray(0, indexes.length).fill(0);
        if (byKey.size === 0) return;
        for (const { ofNode, weights } of byKey.values()) {
          indexes.forEach((index, at) => {
            sums[at] = (sums[at] ?? 0) + (weights[ofNode[index] ?? 0] ?? 0);
          });
        }
        const [lowest, highest] = [
          sums.reduce((a, b) => Math.min(a, b), Infinity),
          sums.reduce((a, b) => Math.max(a, b), -Infinity),
        ];
        sums.forEach((sum, at) => {
          sums[at] = highest > lowest ? Math.floor(MAX_SCORE * ((sum - lowest) / (highest - lowest))) : 0;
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
