import { memoize } from '../base/memoize.ts';
import type { Question } from '../base/question.ts';
import type { Blocker, Judgement } from '../kubernetes/scheduler/index.ts';
import type { Node } from '../model/records.ts';
import { classOfTaint, formatTaint } from '../model/taints/identity.ts';
import type { Alike } from '../wording/describe-blocker.ts';

/** Nodes that fail for the same reasons, though perhaps by different amounts. */
export interface BlockedGroup {
  /** Sorted by name. */
  readonly nodes: readonly [Node, ...Node[]];
  /** In the scheduler's order. Each entry has one blocker for each node. */
  readonly blockers: readonly Alike[];
}

const textOf = memoize((blocker: Blocker): string => {
  if (blocker.type === 'taint') return formatTaint(classOfTaint(blocker.taint));
  return JSON.stringify(blocker.type === 'node-affinity' ? [blocker.term, blocker.unmet] : blocker);
});

/** What two blockers of one type must share to be the same reason. This runs for every node, so it makes no text. */
export function reasonKey(blocker: Blocker): unknown {
  switch (blocker.type) {
    case 'cordoned':
    case 'node-name':
    case 'existing-anti-affinity':
      return true;
    case 'taint':
    case 'node-affinity':
    case 'no-volume':
      return textOf(blocker);
    case 'node-selector':
      return blocker.key;
    case 'host-port':
      return blocker.port;
    case 'resource':
      return blocker.resource;
    case 'disk-in-use':
      return blocker.volume;
    case 'volume-limit':
    case 'driver-missing':
      return blocker.driver;
    case 'claim-in-use':
    case 'volume-affinity':
    case 'no-storage-capacity':
    case 'volume-missing':
    case 'volume-zone':
    case 'devices-elsewhere':
      return blocker.claim;
    case 'devices':
      return blocker.why === 'none'
        ? blocker.deviceClassName
        : `${blocker.why} ${blocker.claim} ${blocker.request}`;
    case 'feature-missing':
      return blocker.feature;
    case 'spread-label':
      return blocker.index;
    case 'spread-skew':
      return blocker.spread;
    case 'pod-affinity':
    case 'anti-affinity':
      return blocker.term;
  }
}

/** Splits one reason in two, where the two halves call for different words. */
export function variantOf(blocker: Blocker): string {
  if (blocker.type === 'resource' && blocker.allocatable === 0) return 'no-resource';
  if (blocker.type === 'pod-affinity' && blocker.lacksLabel) return 'affinity-label';
  return blocker.type === 'existing-anti-affinity' ? (blocker.term.topologyKey ?? '') : blocker.type;
}

const NODES_PER_STEP = 250;

interface Branch {
  readonly next: Map<string, Map<unknown, Branch>>;
  group?: { nodes: [Node, ...Node[]]; blockers: [Blocker, ...Blocker[]][] };
}

function follow({ next }: Branch, blocker: Blocker): Branch {
  const [variant, key] = [variantOf(blocker), reasonKey(blocker)];
  let byKey = next.get(variant);
  if (!byKey) next.set(variant, (byKey = new Map()));
  let branch = byKey.get(key);
  if (!branch) byKey.set(key, (branch = { next: new Map() }));
  return branch;
}

/** Groups those of the nodes that do not fit. After a rejection, that is also the nodes with no blocker. */
export function* survey(judgement: Judgement, nodes: readonly Node[]): Question<BlockedGroup[]> {
  const root: Branch = { next: new Map() };
  const groups: BlockedGroup[] = [];
  const add = (node: Node): void => {
    const blockers = judgement.blockers(node);
    if (blockers.length === 0 && judgement.rejections.length === 0) return;
    let branch = root;
    for (const blocker of blockers) branch = follow(branch, blocker);
    if (branch.group) {
      branch.group.nodes.push(node);
      let column = 0;
      for (const blocker of blockers) branch.group.blockers[column++]?.push(blocker);
    } else {
      branch.group = { nodes: [node], blockers: blockers.map((blocker) => [blocker]) };
      groups.push(branch.group);
    }
  };
  for (let from = 0; from < nodes.length; from += NODES_PER_STEP) {
    nodes.slice(from, from + NODES_PER_STEP).forEach(add);
    yield;
  }
  return groups;
}

/** The group's reasons of one type. */
export function reasonsOf<T extends Blocker['type']>(
  { blockers }: BlockedGroup,
  type: T,
): Alike<Extract<Blocker, { type: T }>>[] {
  return blockers.filter((all): all is Alike<Extract<Blocker, { type: T }>> => all[0].type === type);
}
