import type { View } from '../../cluster/view.ts';
import type { Pod } from '../../model/records.ts';
import type { Labels, Requirement } from '../../model/selector.ts';
import { formatRequirement, requirementsOf, satisfies } from '../../model/selectors/label-selector.ts';
import { isUsableTerm } from '../../model/selectors/node-selector.ts';
import type { Taint } from '../../model/taint.ts';
import { formatTaint } from '../../model/taints/identity.ts';
import { blockingTaints } from '../../model/taints/matching.ts';
import { claimNamesOf } from '../../model/volumes.ts';

export const HOSTNAME = 'kubernetes.io/hostname';
export const ZONE = 'topology.kubernetes.io/zone';

/** Karpenter reads these as the label that replaced them. */
const ALIASES: ReadonlyMap<string, string> = new Map([
  ['failure-domain.beta.kubernetes.io/zone', ZONE],
  ['topology.ebs.csi.aws.com/zone', ZONE],
  ['topology.ebs.csi.eks.amazonaws.com/zone', ZONE],
  ['topology.disk.csi.azure.com/zone', ZONE],
  ['failure-domain.beta.kubernetes.io/region', 'topology.kubernetes.io/region'],
  ['beta.kubernetes.io/arch', 'kubernetes.io/arch'],
  ['beta.kubernetes.io/os', 'kubernetes.io/os'],
  ['beta.kubernetes.io/instance-type', 'node.kubernetes.io/instance-type'],
]);

/** The labels that a pool's new node can have. */
export interface Offer {
  readonly requirements: readonly Requirement[];
  /** Whether the node may have this label although no requirement names it. */
  readonly isWellKnown: (key: string) => boolean;
}

/** Stands for a value that no requirement names. No label can hold it. */
const ANY_OTHER = '*';

function normalize({ key, operator, values }: Requirement): Requirement {
  const name = ALIASES.get(key) ?? key;
  // Karpenter has two operators that Kubernetes lacks.
  if (operator === 'Gte') return { key: name, operator: 'Gt', values: [String(Number(values?.[0]) - 1)] };
  if (operator === 'Lte') return { key: name, operator: 'Lt', values: [String(Number(values?.[0]) + 1)] };
  return { key: name, operator, values };
}

function valuesWorthTrying({ operator, values = [] }: Requirement): readonly string[] {
  if (operator === 'In') return values;
  if (operator !== 'Gt' && operator !== 'Lt') return [];
  return [String(Number(values[0]) + (operator === 'Gt' ? 1 : -1))];
}

function conflictOn(key: string, offer: Offer, needs: readonly Requirement[]): string[] {
  const [offered, needed] = [
    offer.requirements.filter((each) => each.key === key),
    needs.filter((each) => each.key === key),
  ];
  const all = [...offered, ...needed];
  const mayHave = offered.length > 0 || offer.isWellKnown(key);
  // Every node has a hostname, but none can be asked for.
  const values =
    key === HOSTNAME
      ? [ANY_OTHER]
      : [undefined, ...(mayHave ? [ANY_OTHER, ...all.flatMap(valuesWorthTrying)] : [])];
  if (values.some((value) => all.every((requirement) => satisfies(requirement, value)))) return [];
  const wanted = needed.map(formatRequirement).join(', ');
  return offered.length === 0
    ? [`it does not give the label ${wanted}`]
    : [`it gives ${offered.map(formatRequirement).join(', ')}, and the pod needs ${wanted}`];
}

/** For each claim, the places where its volume is or may be made. Any one of them will do. */
function volumeChoices(view: View, pod: Pod): (readonly (readonly Requirement[])[])[] {
  return claimNamesOf(pod).map((name) => {
    const { volumeName, storageClassName = '' } =
      view.get('PersistentVolumeClaim', name, pod.namespace)?.spec ?? {};
    if (volumeName) {
      const terms = view.get('PersistentVolume', volumeName)?.spec?.nodeAffinity?.required?.nodeSelectorTerms;
      return terms?.map(({ matchExpressions = [] }) => matchExpressions) ?? [[]];
    }
    return (
      view
        .get('StorageClass', storageClassName)
        ?.allowedTopologies?.map(({ matchLabelExpressions = [] }) =>
          matchLabelExpressions.map(({ key = '', values }) => ({ key, operator: 'In', values })),
        ) ?? [[]]
    );
  });
}

/** Why only a node that exists would do, as a clause: the pod or one of its volumes asks for it by name. */
export function tieToNode(view: View, pod: Pod): string | undefined {
  const namesHost = (needs: readonly Requirement[]): boolean =>
    needs.some(({ key, operator }) => (key === HOSTNAME || key === 'metadata.name') && operator === 'In');
  const areAllTied = (choices: readonly (readonly Requirement[])[] = []): boolean =>
    choices.length > 0 && choices.every(namesHost);
  const named = pod.pinnedTo ?? pod.spec.fields.nodeSelector?.[HOSTNAME];
  if (named !== undefined) return `the pod is tied to node ${named}`;
  const terms = pod.spec.nodeTerms?.map(({ matchExpressions = [], matchFields = [] }) => [
    ...matchExpressions,
    ...matchFields,
  ]);
  if (areAllTied(terms)) return "the pod's node affinity names its nodes";
  const claim = claimNamesOf(pod)[volumeChoices(view, pod).findIndex((choices) => areAllTied(choices))];
  return claim && `the volume of claim ${claim} is local to a node`;
}

export interface Match {
  /** Each holds all that the offer and the pod require of one node. */
  readonly ways: readonly (readonly Requirement[])[];
  /** Why no node of the pool suits the pod, as clauses. */
  readonly conflicts: readonly string[];
}

function matchLabels(view: View, pod: Pod, given: Offer): Match {
  const offer = { ...given, requirements: given.requirements.map(normalize) };
  const conflictsOf = (needs: readonly Requirement[]): string[] =>
    [...new Set(needs.map(({ key }) => key))].flatMap((key) => conflictOn(key, offer, needs));
  const terms = pod.spec.nodeTerms
    ?.filter((term) => isUsableTerm(term) && !term.matchFields?.some(({ operator }) => operator === 'In'))
    .map(({ matchExpressions = [] }) => matchExpressions);
  if (terms?.length === 0)
    return { ways: [], conflicts: ["no term of the pod's node affinity can match a new node"] };

  let ways = [requirementsOf({ matchLabels: pod.spec.fields.nodeSelector }).map(normalize)];
  for (const choices of [terms ?? [[]], ...volumeChoices(view, pod)]) {
    const combined = ways.flatMap((way) => choices.map((choice) => [...way, ...choice.map(normalize)]));
    ways = combined.filter((way) => conflictsOf(way).length === 0);
    if (ways.length === 0)
      return { ways, conflicts: combined.map(conflictsOf).toSorted((a, b) => a.length - b.length)[0] ?? [] };
  }
  return { ways: ways.map((way) => [...offer.requirements, ...way]), conflicts: [] };
}

export function match(view: View, pod: Pod, taints: readonly Taint[], offer: Offer): Match {
  const { ways, conflicts } = matchLabels(view, pod, offer);
  const untolerated = blockingTaints(pod.spec.tolerations, taints).map(
    (taint) => `its taint ${formatTaint(taint)} is not tolerated`,
  );
  return { ways, conflicts: [...untolerated, ...conflicts] };
}

export function allows(way: readonly Requirement[], key: string, value: string | undefined): boolean {
  return way.every((requirement) => requirement.key !== key || satisfies(requirement, value));
}

/** The labels of a node that meets these requirements, as near to `usual` as they let it be. */
export function labelsOf(way: readonly Requirement[], usual: Labels): Labels {
  const labels = new Map(Object.entries(usual));
  for (const { key } of way) {
    const named = way.filter((each) => each.key === key).flatMap(valuesWorthTrying);
    const value = [labels.get(key), ...named, ANY_OTHER].find((each) => allows(way, key, each));
    if (value === undefined || (allows(way, key, undefined) && value === ANY_OTHER)) labels.delete(key);
    else labels.set(key, value);
  }
  for (const [alias, key] of ALIASES) {
    const value = labels.get(key);
    if (value !== undefined) labels.set(alias, value);
  }
  return Object.fromEntries(labels);
}
