import type { Question } from '../../base/question.ts';
import { sameValue } from '../../base/same-value.ts';
import { internLabels } from '../../cluster/projection/project-meta.ts';
import type { View } from '../../cluster/view.ts';
import { admit } from '../../kubernetes/admission/admit.ts';
import { ALL_KINDS } from '../../model/kinds.ts';
import { changedNode } from '../../model/layout.ts';
import { qualifiedName, refKey, type Meta } from '../../model/object.ts';
import type { Controller, Node, Plain, PlainKind } from '../../model/records.ts';
import { MACHINE_POOL_NOTE, UNREAD_OWNERS_NOTE } from '../../providers/pools/cluster-api/notes.ts';
import { ineffectiveMachinePoolTaints } from '../../providers/pools/index.ts';
import { POOL_KINDS, poolsOf } from '../../providers/pools/pools.ts';
import type { Applied } from '../../simulation/applied.ts';
import type { NodeState } from '../../simulation/plan/apply-changes.ts';
import { startOf } from '../../simulation/scenario.ts';
import type { Comparison } from './comparison.ts';
import { poolPairsOf } from './pool-pairs.ts';

function isApplied({ origin }: Meta): boolean {
  return origin?.isApplied === true;
}

function definesPools({ kind }: Plain): boolean {
  return (POOL_KINDS as readonly string[]).includes(kind);
}

function titleOf(object: Meta): string {
  return `${object.kind} ${qualifiedName(object)}`;
}

/** An apply leaves alone what controllers wrote: the status, the owner and their labels. */
function merged(base: View, manifest: Plain): Plain {
  const former = definesPools(manifest) && base.get(manifest.kind, manifest.name, manifest.namespace);
  if (!former) return manifest;
  const labels = { ...former.labels, ...manifest.labels };
  const status = 'status' in former && { status: former.status };
  return { ...manifest, ...status, labels, owner: manifest.owner ?? former.owner } as Plain;
}

/** Karpenter's next nodes have the template's labels. A Node's manifest adds its own. */
function relabelled(base: View, laid: View, node: Node): Node[] {
  const [former = {}, wanted = {}] = [base, laid].map(
    (view) =>
      view.get('NodePool', node.labels['karpenter.sh/nodepool'] ?? '')?.spec?.template?.metadata?.labels,
  );
  const manifest = laid.node(node.name);
  if (manifest === node && sameValue(former, wanted)) return [];
  const kept = Object.entries(node.labels).filter(([key]) => !Object.hasOwn(former, key));
  const labels = { ...Object.fromEntries(kept), ...wanted, ...(manifest !== node && manifest?.labels) };
  return sameValue(labels, node.labels) ? [] : [changedNode(node, { labels: internLabels(labels) })];
}

/** A manifest that lists no taints leaves the node's alone. A stored node's copy says all there is. */
function stateOf(node: Node, manifest: Node): NodeState {
  if (manifest.uid !== '') return manifest;
  return {
    taints: manifest.taints.length > 0 ? manifest.taints : node.taints,
    unschedulable: manifest.unschedulable || node.unschedulable,
  };
}

/** Nothing for a workload whose pods would be placed as they are now, and be as many. */
function rolloutOf(base: View, laid: View, record: Controller): Applied[] {
  const { former } = record;
  if (!former) return [{ record }];
  const [was, is] = [admit(base, former), admit(laid, record)];
  const keepsTemplate =
    was.pod.spec === is.pod.spec &&
    was.pod.nodeName === is.pod.nodeName &&
    sameValue([was.pod.labels, was.pod.volumes, was.refusal], [is.pod.labels, is.pod.volumes, is.refusal]);
  const sizeOf = ({ replicas = 1, suspended, rollout }: Controller): unknown[] => [
    replicas,
    suspended,
    rollout.paused,
  ];
  return keepsTemplate && sameValue(sizeOf(former), sizeOf(record)) ? [] : [{ record, keepsTemplate }];
}

/** Cluster API's objects that no node of the cluster can be traced to. */
function untraced(view: View, objects: readonly Plain[]): Pick<Comparison, 'doubts' | 'notes'> {
  const pools = poolsOf(view).filter(({ type }) => type === 'cluster-api');
  const isUnread = pools.some(({ nodes, chain }) => nodes.length > 0 && chain.some(({ object }) => !object));
  const traced = new Set(
    pools.filter(({ nodes }) => !isUnread || nodes.length > 0).flatMap(({ chain }) => chain.map(refKey)),
  );
  const lines = objects
    .filter((object) => definesPools(object) && object.kind !== 'NodePool' && !traced.has(refKey(object)))
    .map((object) => `${titleOf(object)} decides the taints of no known pool of this cluster.`);
  const inert = ineffectiveMachinePoolTaints(view).some(({ object }) => isApplied(object));
  return {
    doubts: isUnread ? lines.map((line) => `${line} ${UNREAD_OWNERS_NOTE}`) : [],
    notes: [...(isUnread ? [] : lines), ...(inert ? [MACHINE_POOL_NOTE] : [])],
  };
}

/** Whom a rule evicts is known only from all the slices and claims. */
function unreadDevices(base: View, objects: readonly Plain[]): string[] {
  const kinds = (['ResourceSlice', 'ResourceClaim'] as const).filter((kind) => !base.isComplete(kind));
  const rules = kinds.length > 0 ? objects.filter(({ kind }) => kind === 'DeviceTaintRule') : [];
  return rules.map((rule) => `Whom ${titleOf(rule)} evicts: not every ${kinds.join(' or ')} is known.`);
}

function defectsOf(record: Meta): string[] {
  const [defect] = record.origin?.defects ?? [];
  return defect
    ? [`${titleOf(record)} is not valid, so taintmap lint has more to say: ${defect.message}.`]
    : [];
}

/** What applying files does to a cluster. `laid` is `base` with the files' objects in place of their namesakes. */
export function* compareLaidOver(base: View, laid: View): Question<Comparison> {
  const objects = ALL_KINDS.flatMap((kind) => [...laid.all(kind as PlainKind).values()])
    .filter(isApplied)
    .map((object) => merged(base, object));
  const manifests = laid.nodes.filter(isApplied);
  const states = new Map<string, NodeState>();
  for (const manifest of manifests) {
    const node = base.node(manifest.name);
    if (node) states.set(node.name, stateOf(node, manifest));
  }
  const nodes = base.nodes.flatMap((node) => relabelled(base, laid, node));
  const workloads = [...laid.controllers.values()].filter((each) => isApplied(each) && !each.owner);
  const unread = workloads.filter(({ custom }) => custom?.form === 'unread');
  const apply: Applied[] = [];
  for (const record of workloads) {
    if (!unread.includes(record)) apply.push(...rolloutOf(base, laid, record));
    yield;
  }
  for (const pod of laid.pods())
    if (isApplied(pod) && pod.written && base.pod(pod.namespace, pod.name)?.spec !== pod.spec)
      apply.push({ record: pod });

  const defined = base.with({ objects });
  const pools = poolPairsOf(base, defined);
  const scenario = { objects, nodes, states, apply, pools: pools.flatMap((each) => each.redefinition ?? []) };
  const { doubts, notes } = untraced(defined, objects);
  const records = apply.map(({ record }) => record);
  return {
    type: 'laid-over',
    before: base,
    after: (yield* startOf(base, scenario)).view,
    pools,
    start: base,
    scenario,
    doubts: [
      ...doubts,
      ...unreadDevices(base, objects),
      ...[...objects, ...manifests, ...records].flatMap(defectsOf),
      ...unread.map((each) => `${titleOf(each)} seems to run pods, but no pod template was found in it.`),
      ...records.flatMap((record) => admit(laid, record).notChecked),
    ],
    notes,
  };
}
