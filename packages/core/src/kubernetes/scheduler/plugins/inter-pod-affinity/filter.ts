import type { View } from '../../../../cluster/view.ts';
import { compareRefs } from '../../../../model/object.ts';
import type { Node, Pod, PodAffinityTerm } from '../../../../model/records.ts';
import { matchesSelector } from '../../../../model/selectors/label-selector.ts';
import type { Blocker } from '../../blocker.ts';
import { addCount } from '../../counts.ts';
import { unread } from '../../gap.ts';
import { strongest, type Effect, type Filter, type PodChange } from '../../plugin.ts';
import { holdersIn, Terms } from './terms.ts';

type Repulsion = Extract<Blocker, { type: 'anti-affinity' | 'existing-anti-affinity' }>;

/** The domains of one topology key that the pod has to stay out of. */
class Exclusion {
  readonly #key: string;
  /** The first of a list names the first pod by name, whatever order the pods were read in. */
  readonly #domains = new Map<string, Repulsion[]>();

  constructor({ topologyKey = '' }: PodAffinityTerm) {
    this.#key = topologyKey;
  }

  get isEmpty(): boolean {
    return this.#domains.size === 0;
  }

  change(blocker: Repulsion, node: Node, count: 1 | -1): Effect {
    const domain = node.labels[this.#key];
    if (domain === undefined) return 'none';
    const known = this.#domains.get(domain) ?? [];
    if (count > 0) {
      if (known[0] && compareRefs(blocker.other, known[0].other) < 0) known.unshift(blocker);
      else known.push(blocker);
      this.#domains.set(domain, known);
      return 'closes';
    }
    const left = known.filter(({ other }) => other !== blocker.other);
    if (left.length === 0) this.#domains.delete(domain);
    else
      this.#domains.set(
        domain,
        left.toSorted((a, b) => compareRefs(a.other, b.other)),
      );
    return 'opens';
  }

  test({ labels }: Node): Blocker | undefined {
    const domain = labels[this.#key];
    return domain === undefined ? undefined : this.#domains.get(domain)?.[0];
  }
}

interface Rule {
  readonly test: (node: Node) => Blocker | undefined;
  readonly update: (change: PodChange) => Effect;
}

function ownAntiAffinity(terms: Terms, pod: Pod, term: PodAffinityTerm): Rule {
  const exclusion = new Exclusion(term);
  const change = (other: Pod, node: Node, count: 1 | -1 = 1): Effect =>
    exclusion.change({ type: 'anti-affinity', term, other }, node, count);
  terms.eachMatch(term, pod, change);
  return {
    test: (node) => exclusion.test(node),
    update: ({ pod: other, node, count }) =>
      terms.matches(term, pod, other) ? change(other, node, count) : 'none',
  };
}

/** The anti-affinity of placed pods also keeps out a pod that has no rules of its own. */
function existingAntiAffinity(
  view: View,
  terms: Terms,
  pod: Pod,
): { readonly exclusions: readonly Exclusion[]; readonly update: Rule['update'] } {
  const exclusions: Exclusion[] = [];
  const byKey = new Map<string | undefined, Exclusion>();
  const change = (other: Pod, node: Node, count: 1 | -1 = 1): Effect => {
    let effect: Effect = 'none';
    for (const term of other.spec.antiAffinity) {
      if (!terms.matches(term, other, pod)) continue;
      let exclusion = byKey.get(term.topologyKey);
      if (!exclusion) {
        byKey.set(term.topologyKey, (exclusion = new Exclusion(term)));
        exclusions.push(exclusion);
      }
      effect = strongest(
        effect,
        exclusion.change({ type: 'existing-anti-affinity', term, other }, node, count),
      );
    }
    return effect;
  };
  for (const holders of holdersIn(view.podIndexes.byAntiAffinity, pod.labels)) {
    if (holders[0].spec.antiAffinity.some(({ labelSelector }) => matchesSelector(labelSelector, pod.labels)))
      terms.onNodes(holders, change);
  }
  return { exclusions, update: ({ pod: other, node, count }) => change(other, node, count) };
}

function ownAffinity(terms: Terms, pod: Pod, first: PodAffinityTerm): Rule {
  const needs = pod.spec.affinity.map((term) => {
    const blocker = (lacksLabel: boolean): Blocker => ({ type: 'pod-affinity', term, lacksLabel });
    const domains = new Map<string, number>();
    return { key: term.topologyKey ?? '', domains, unlabelled: blocker(true), alone: blocker(false) };
  });
  // A pod counts only if it matches every term.
  const isPartner = (other: Pod): boolean =>
    pod.spec.affinity.every((term) => terms.matches(term, pod, other));
  const change = (other: Pod, { labels }: Node, count = 1): Effect => {
    if (!isPartner(other)) return 'none';
    for (const { key, domains } of needs)
      if (labels[key] !== undefined) addCount(domains, labels[key], count);
    return 'opens';
  };
  terms.eachMatch(first, pod, change);
  const wantsOwnKind = isPartner(pod);
  const mayMissPartners = terms.gaps.size > 0;
  // The first pod of a group that wants its own kind may go anywhere. So may one whose partners are not all known.
  const isFree = (): boolean =>
    mayMissPartners || (wantsOwnKind && needs.every(({ domains }) => domains.size === 0));
  return {
    test({ labels }) {
      for (const { key, domains, unlabelled, alone } of needs) {
        const domain = labels[key];
        if (domain === undefined) return unlabelled;
        if (!domains.has(domain) && !isFree()) return alone;
      }
      return undefined;
    },
    update: ({ pod: other, node, count }) => change(other, node, count),
  };
}

export const filter: Filter = {
  reads: { pod: ['spec', 'namespace', 'labels'], kinds: ['Namespace'] },
  prepare(pod, view) {
    const terms = new Terms(view);
    const [first] = pod.spec.affinity;
    // Affinity comes first: only its own gaps may free it.
    const rules = [
      ...(first ? [ownAffinity(terms, pod, first)] : []),
      ...pod.spec.antiAffinity.map((term) => ownAntiAffinity(terms, pod, term)),
    ];
    const existing = existingAntiAffinity(view, terms, pod);
    const notChecked = [...terms.gaps].map((kind) => unread(kind, 'pod-affinity'));
    const update = (change: PodChange): Effect => {
      let effect = existing.update(change);
      for (const rule of rules) effect = strongest(effect, rule.update(change));
      return effect;
    };
    if (rules.length === 0 && existing.exclusions.every(({ isEmpty }) => isEmpty))
      return { update, notChecked };
    return {
      test({ node }) {
        let blockers: Blocker[] | undefined;
        for (const rule of rules) {
          const blocker = rule.test(node);
          if (blocker) (blockers ??= []).push(blocker);
        }
        for (const exclusion of existing.exclusions) {
          const blocker = exclusion.test(node);
          if (blocker) (blockers ??= []).push(blocker);
        }
        return blockers;
      },
      update,
      notChecked,
    };
  },
};
