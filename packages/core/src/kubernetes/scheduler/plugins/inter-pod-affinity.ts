import type { View } from '../../../cluster/view.ts';
import { compareRefs } from '../../../model/object.ts';
import type { Node, Pod, PodAffinityTerm } from '../../../model/records.ts';
import { matchesSelector } from '../../../model/selectors/label-selector.ts';
import { antiAffinityHolders } from '../anti-affinity-holders.ts';
import type { Blocker } from '../blocker.ts';
import type { Filter } from '../filter.ts';
import { boundPodsMatching, coversNamespace } from '../matching-pods.ts';
import { unread } from '../unread.ts';

type Repulsion = Extract<Blocker, { type: 'anti-affinity' | 'existing-anti-affinity' }>;

/** The domains of one topology key that the pod has to stay out of. */
interface Exclusion {
  readonly key: string;
  readonly domains: Map<string, Repulsion>;
}

interface Context {
  readonly view: View;
  readonly pod: Pod;
  readonly gaps: Set<'Pod' | 'Namespace'>;
}

function domainOf(view: View, other: Pod, key: string): string | undefined {
  return view.node(other.nodeName ?? '')?.labels[key];
}

function covers({ view, gaps }: Context, term: PodAffinityTerm, own: string, namespace: string): boolean {
  const result = coversNamespace(view, term, own, namespace);
  if (result === undefined) gaps.add('Namespace');
  return result ?? false;
}

function podsMatching(context: Context, term: PodAffinityTerm): Pod[] {
  const { view, pod, gaps } = context;
  const listed = term.namespaceSelector ? undefined : (term.namespaces ?? [pod.namespace]);
  if (!(listed?.every((namespace) => view.isComplete('Pod', namespace)) ?? view.isComplete('Pod')))
    gaps.add('Pod');
  const namespaces =
    listed ??
    [...view.podIndexes.byLabels.keys()].filter((each) => covers(context, term, pod.namespace, each));
  const found: Pod[] = [];
  for (const namespace of namespaces)
    for (const pods of boundPodsMatching(view, namespace, term.labelSelector))
      for (const other of pods) found.push(other);
  return found;
}

function exclude(view: View, { key, domains }: Exclusion, blocker: Repulsion): void {
  const domain = domainOf(view, blocker.other, key);
  if (domain === undefined) return;
  // The same pod is named whatever order the pods were read in.
  const known = domains.get(domain);
  if (!known || compareRefs(blocker.other, known.other) < 0) domains.set(domain, blocker);
}

function ownExclusions(context: Context): Exclusion[] {
  return context.pod.spec.antiAffinity.map((term) => {
    const exclusion: Exclusion = { key: term.topologyKey ?? '', domains: new Map() };
    for (const other of podsMatching(context, term))
      exclude(context.view, exclusion, { type: 'anti-affinity', term, other });
    return exclusion;
  });
}

/** The anti-affinity of placed pods also keeps out a pod that has no rules of its own. */
function existingExclusions(context: Context): Exclusion[] {
  const { view, pod } = context;
  const byKey = new Map<string, Exclusion>();
  for (const [spec, holders] of antiAffinityHolders(view, pod.labels)) {
    for (const term of spec.antiAffinity) {
      if (!matchesSelector(term.labelSelector, pod.labels)) continue;
      const key = term.topologyKey ?? '';
      const exclusion = byKey.get(key) ?? { key, domains: new Map() };
      for (const other of holders) {
        if (covers(context, term, other.namespace, pod.namespace))
          exclude(view, exclusion, { type: 'existing-anti-affinity', term, other });
      }
      if (exclusion.domains.size > 0) byKey.set(key, exclusion);
    }
  }
  return [...byKey.values()];
}

function prepareAffinity(outer: Context): (node: Node) => Blocker | undefined {
  const context: Context = { ...outer, gaps: new Set() };
  const { view, pod, gaps } = context;
  const terms = pod.spec.affinity;
  // A pod counts only if it matches every term.
  const matchesAll = (other: Pod): boolean =>
    terms.every(
      (term) =>
        matchesSelector(term.labelSelector, other.labels) &&
        covers(context, term, pod.namespace, other.namespace),
    );
  const partners = terms[0] ? podsMatching(context, terms[0]).filter(matchesAll) : [];
  const needs = terms.map((term) => {
    const key = term.topologyKey ?? '';
    const domains = new Set(partners.flatMap((other) => domainOf(view, other, key) ?? []));
    const blocker = (lacksLabel: boolean): Blocker => ({ type: 'pod-affinity', term, lacksLabel });
    return { key, domains, unlabelled: blocker(true), alone: blocker(false) };
  });
  // The first pod of a group that wants its own kind may go anywhere. So may one whose partners are not all known.
  const isFree = (needs.every(({ domains }) => domains.size === 0) && matchesAll(pod)) || gaps.size > 0;
  for (const gap of gaps) outer.gaps.add(gap);
  return ({ labels }) => {
    for (const { key, domains, unlabelled, alone } of needs) {
      const domain = labels[key];
      if (domain === undefined) return unlabelled;
      if (!isFree && !domains.has(domain)) return alone;
    }
    return undefined;
  };
}

export const interPodAffinity: Filter = {
  name: 'InterPodAffinity',
  prepare(pod, view) {
    const context: Context = { view, pod, gaps: new Set() };
    const testAffinity = pod.spec.affinity.length > 0 ? prepareAffinity(context) : undefined;
    const exclusions = [...ownExclusions(context), ...existingExclusions(context)];
    const notChecked = [...context.gaps].map((kind) => unread(view, kind, 'Pod affinity and anti-affinity'));
    if (!testAffinity && exclusions.length === 0) return { notChecked };
    return {
      test(node) {
        const unmet = testAffinity?.(node);
        let blockers: Blocker[] | undefined = unmet && [unmet];
        for (const { key, domains } of exclusions) {
          const domain = node.labels[key];
          const blocker = domain === undefined ? undefined : domains.get(domain);
          if (blocker) (blockers ??= []).push(blocker);
        }
        return blockers;
      },
      notChecked,
    };
  },
};
