import { byWorkload } from '../../../cluster/by-workload.ts';
import type { Replica } from '../../../simulation/run.ts';
import { namesFor } from '../../../wording/names.ts';
import type { PlanFacts, Warning } from './warning.ts';

/** Lost nodes are played as deleted. In an outage their Node objects stay, and spread still counts their domain. */
export function spreadDomainLost({ view, after, replicas }: PlanFacts): Warning[] {
  const remaining = new Map<string, Set<string | undefined>>();
  const domainsOf = (key: string): Set<string | undefined> => {
    if (!remaining.has(key)) remaining.set(key, new Set(after.nodes.map(({ labels }) => labels[key])));
    return remaining.get(key) ?? new Set();
  };
  const isHeldBack = ({ first, pod, state, deletion }: Readonly<Replica>): boolean =>
    state === 'placed' &&
    deletion?.type === 'node-lost' &&
    (pod.spec.fields.topologySpreadConstraints ?? []).some(
      ({ whenUnsatisfiable, nodeTaintsPolicy, topologyKey = '' }) =>
        whenUnsatisfiable === 'DoNotSchedule' &&
        nodeTaintsPolicy !== 'Honor' &&
        !domainsOf(topologyKey).has(view.node(first.nodeName ?? '')?.labels[topologyKey]),
    );
  const objects = byWorkload(view, [...replicas.values()].filter(isHeldBack)).map(({ workload }) => workload);
  if (objects.length === 0) return [];
  const message = `The replacements of ${namesFor(view.audience, objects, 'workload')} may stay Pending until the lost Node objects are deleted, because their topology spread counts a domain whose nodes are all down. \`nodeTaintsPolicy: Honor\` avoids that.`;
  return [{ code: 'spread-domain-lost', message, objects }];
}
