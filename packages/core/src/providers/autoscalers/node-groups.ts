import { groupsOf } from '../../base/grouping.ts';
import { memoize } from '../../base/memoize.ts';
import { counted } from '../../base/text/phrases.ts';
import type { View } from '../../cluster/view.ts';
import { daemonOverhead } from '../../kubernetes/controllers/daemon-templates.ts';
import type { Resources } from '../../model/quantity.ts';
import type { Node, Pod } from '../../model/records.ts';
import { requirementsOf } from '../../model/selectors/label-selector.ts';
import { nextNodeLike } from '../pools/next-node.ts';
import type { Pool } from '../pools/pool.ts';
import { poolOf, poolsOf } from '../pools/pools.ts';
import { HOSTNAME, match, ZONE, type Offer } from './pool-requirements.ts';
import { shortfall } from './sizes.ts';
import type { PoolVerdict } from './verdict.ts';

/** One of cluster-autoscaler's node groups, from its status ConfigMap. */
export interface NodeGroup {
  readonly name: string;
  /** The size that the cloud has been asked for. */
  readonly target: number;
  readonly max: number;
  /** Why it will not be grown for now. */
  readonly trouble: string | undefined;
  /** One for each zone. None where it is empty, or its name does not tell which nodes are its own. */
  readonly examples: readonly Node[];
}

/** Below cluster-autoscaler's default cutoff, a pod is expendable and gets no node. */
const LOWEST_PRIORITY = -10;

/** The status names no nodes, but each cloud names a group after its nodes or their pool. */
function nodesOf(view: View, group: string): readonly Node[] {
  const [, gke, aks] = /^(gke-.+-)grp$|^(aks-.+-vmss)$/.exec(group) ?? [];
  const stem = gke ?? aks;
  if (stem) return view.nodes.filter(({ name }) => name.startsWith(stem));
  const unmanaged = /^eksctl-.+?-nodegroup-(.+)-NodeGroup-/.exec(group)?.[1];
  if (unmanaged)
    return view.nodes.filter(({ labels }) => labels['alpha.eksctl.io/nodegroup-name'] === unmanaged);
  const pool = /^eks-(.+)-[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/.exec(group)?.[1] ?? group;
  return poolsOf(view).find(({ name, type }) => name === pool && type !== 'karpenter')?.nodes ?? [];
}

/** The status is YAML from 1.30, and prose before. The fields have the same names in both. */
function parseGroup(view: View, text: string): NodeGroup[] {
  const field = (name: string): string | undefined =>
    new RegExp(`\\b${name}[:=] *(.+)`, 'i').exec(text)?.[1]?.replaceAll(/^["']|["']$/g, '');
  const count = (name: string): number => Number.parseInt(field(name) ?? '0');
  const name = field('name')?.split('/').at(-1);
  if (name === undefined || field('maxSize') === undefined) return [];
  const state = /\b(Backoff|Unhealthy)\b/.exec(text)?.[1];
  const error = field('errorMessage');
  const trouble =
    state === 'Backoff'
      ? `it is in backoff after a failed scale-up${error ? ` (${error})` : ''}`
      : 'it is unhealthy';
  const examples = groupsOf(nodesOf(view, name), ({ labels }) => labels[ZONE]).map(([node]) => node);
  return [
    {
      name,
      target: count('cloudProviderTarget'),
      max: count('maxSize'),
      trouble: state && trouble,
      examples,
    },
  ];
}

function textsOf(status = ''): string[] {
  return status.split(/^(?= *(?:- |Name:))/m);
}

function readGroups(view: View): readonly NodeGroup[] {
  return [...view.all('ConfigMap').values()].flatMap(({ data }) =>
    textsOf(data?.status).flatMap((text) => parseGroup(view, text)),
  );
}

export function nodeGroupsOf(view: View): readonly NodeGroup[] {
  return view.memo(readGroups);
}

/** The view in which this pool's groups may not grow. */
export function withGroupsStopped(view: View, pool: Pool): View {
  const stopped = (text: string): string =>
    parseGroup(view, text).some(({ examples }) => examples.some((node) => pool.nodes.includes(node)))
      ? text.replace(/(?<=maxSize[:=] *)\d+/, '0')
      : text;
  const objects = [...view.all('ConfigMap').values()].map((map) => ({
    ...map,
    data: { status: textsOf(map.data?.status).map(stopped).join('') },
  }));
  return objects.length > 0 ? view.with({ objects }) : view;
}

interface Template {
  readonly node: Node;
  readonly offer: Offer;
  readonly overhead: Resources;
}

/** cluster-autoscaler takes a node of the group as the template of its next. */
function templatesIn(view: View): (example: Node) => Template {
  return memoize((example: Node) => {
    const node = nextNodeLike(view, example, `${example.name}-model`);
    const { [HOSTNAME]: _, ...labels } = node.labels;
    const offer = { requirements: requirementsOf({ matchLabels: labels }), isWellKnown: () => false };
    return { node, offer, overhead: daemonOverhead(view, node, example.name) };
  });
}

function mismatchOf(
  view: View,
  pod: Pod,
  { node, offer, overhead }: Template,
): Pick<PoolVerdict, 'reasons' | 'isElsewhere'> {
  const { ways, conflicts } = match(view, pod, node.taints, offer);
  const { allocatable } = node;
  const lack = allocatable && shortfall(pod, overhead, allocatable);
  return {
    reasons: lack ? [...conflicts, `its nodes are too small: ${lack}`] : conflicts,
    isElsewhere: ways.length === 0 || Object.keys(pod.spec.requests).some((name) => !allocatable?.[name]),
  };
}

export function judgeNodeGroup(view: View, pod: Pod, group: NodeGroup): PoolVerdict {
  const { target, max, trouble, examples } = group;
  const pool = examples[0] && poolOf(view, examples[0]);
  const verdict = (status: PoolVerdict['status'], ...reasons: string[]): PoolVerdict => ({
    by: 'cluster-autoscaler',
    title: `Node group ${group.name}`,
    name: pool?.name ?? group.name,
    status,
    reasons,
  });
  if (pod.spec.priority < LOWEST_PRIORITY)
    return verdict(
      'no-pool-matches',
      `by default, a pod with a priority below ${LOWEST_PRIORITY} gets no node`,
    );
  const judged = examples
    .map(view.memo(templatesIn))
    .map((template) => ({ node: template.node, ...mismatchOf(view, pod, template) }))
    .toSorted((a, b) => a.reasons.length - b.reasons.length);
  const [best] = judged;
  if (best?.reasons.length)
    return { ...verdict('no-pool-matches', ...best.reasons), isElsewhere: best.isElsewhere };
  if (target >= max)
    return verdict(best ? 'at-limit' : 'no-pool-matches', `it has its maximum of ${counted(max, 'node')}`);
  if (!best)
    return verdict(
      'unknown',
      'no node is known to be its own, so its labels, taints and size cannot be told',
    );
  if (trouble) return verdict('launch-failed', trouble);
  if (pod.spec.fields.resourceClaims)
    return verdict('unknown', 'the devices of its next node were not checked');
  const models = judged
    .filter(({ reasons }) => reasons.length === 0)
    .map(({ node }) => ({ node, capacity: {} }));
  return {
    ...verdict('possible'),
    supply: () => ({ left: { nodes: max - target }, canShrink: false, models }),
  };
}
