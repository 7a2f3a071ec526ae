import type { View } from '../../cluster/view.ts';
import { conditionOf, type Node } from '../../model/records.ts';
import type { Taint } from '../../model/taint.ts';
import { taintId } from '../../model/taints/identity.ts';
import { controllerUndoes, describeTaint, isControllerTaint, NODE_POOL_LABEL } from '../catalogue/index.ts';
import { machineOf, taintsFromMachine } from './cluster-api/machines.ts';
import { taintsAt } from './owner-link.ts';
import { poolTitle, type Pool, type PoolTaint } from './pool.ts';
import { poolOf } from './pools.ts';

/** Whether a change to one node's taint will last. */
export interface Durability {
  /** Who manages the taint on this node, for the middle of a sentence. Absent when nothing is known to. */
  readonly owner: string | undefined;
  /** A controller undoes the change on this node. */
  readonly reverted: boolean;
  /** How the pool's next node compares. Absent when the change is reverted, or when no pool has a say. */
  readonly nextNode: 'same' | 'missing' | 'returns' | 'other-value' | undefined;
  /** Only for a taint of Cluster API's. */
  readonly propagation?: string;
  /** Whole sentences that name no node, so that nodes with one answer can share them. */
  readonly detail: string;
}

/** `add` also covers a new value for a taint that the node has. */
export type Action = 'add' | 'remove';

interface Subject {
  readonly view: View;
  readonly node: Node;
  readonly action: Action;
  readonly taint: Taint;
}

function revertedBy(owner: string, detail: string): Durability {
  return { owner, reverted: true, nextNode: undefined, detail };
}

function stays(owner: string | undefined, detail: string): Durability {
  return { owner, reverted: false, nextNode: undefined, detail };
}

function findPair<T extends Taint>(taints: readonly T[] | undefined, { key, effect }: Taint): T | undefined {
  return taints?.find((taint) => taint.key === key && taint.effect === effect);
}

function byNodeController({ view, node, action, taint }: Subject): Durability | undefined {
  if (!isControllerTaint(taint)) return undefined;
  const owner = 'the node controller';
  const entry = describeTaint(view, taint);
  const cause = entry?.category === 'cordon' ? 'is not cordoned' : 'does not have that condition';
  if (!controllerUndoes(node, action, taint))
    return stays(owner, 'The node controller would make the same change.');
  return action === 'remove'
    ? revertedBy(owner, `${entry?.onRemoval} ${entry?.remedy}`)
    : revertedBy(owner, `The node controller removes it from a node that ${cause}.`);
}

function byMachine({ view, node, action, taint }: Subject, pool: Pool | undefined): Durability | undefined {
  const annotated = taintsFromMachine(node);
  const machine = machineOf(view, node);
  // A pool's list flows down to its Machines, so it counts even before the Machine shows it.
  const inPool = pool?.declared ? findPair(pool.taints, taint) : undefined;
  const declared = findPair(taintsAt(machine, ['spec', 'taints']), taint) ?? inPool;
  const isAnnotated = !machine && annotated?.includes(taintId(taint));
  const propagation = isAnnotated ? 'Always' : declared?.propagation;
  if (propagation !== 'Always' && (propagation !== 'OnInitialization' || annotated || !machine))
    return undefined;
  const owner = pool ? poolTitle(pool) : 'Cluster API';
  const kept = declared ?? findPair(node.taints, taint) ?? taint;
  if (action === 'add' && kept.value === taint.value) {
    return { ...stays(owner, 'Cluster API keeps this taint on the node.'), nextNode: 'same', propagation };
  }
  const undoing = action === 'add' ? 'resets its value' : 'puts it back';
  const why =
    propagation === 'Always' ? 'its propagation is Always' : "the node's taints are not yet initialised";
  return { ...revertedBy(owner, `Cluster API ${undoing}, because ${why}.`), propagation };
}

/** Cloud and autoscaler taints, which tell of one node's state and have nothing to do with its pool. */
function byStateOwner(
  { view, node, action, taint }: Subject,
  pool: Pool | undefined,
): Durability | undefined {
  const entry = describeTaint(view, taint, node);
  if (!entry || findPair(pool?.declared ? pool.taints : undefined, taint)) return undefined;
  const { owner, category, reverted, onRemoval } = entry;
  if (
    taint.key === 'node.cloudprovider.kubernetes.io/shutdown' &&
    conditionOf(node, 'Ready')?.status === 'True'
  ) {
    return (action === 'add' ? revertedBy : stays)(
      owner,
      'The cloud controller clears it from a node that is Ready.',
    );
  }
  if (action === 'remove' && reverted === 'yes') return revertedBy(owner, onRemoval);
  if (category !== 'fault' && category !== 'termination' && category !== 'autoscaler') return undefined;
  if (action === 'remove') return stays(owner, onRemoval);
  if (owner === 'Karpenter' && NODE_POOL_LABEL in node.labels && node.deleting === undefined) {
    return revertedBy(owner, 'Karpenter clears it from a node that it is not disrupting.');
  }
  return stays(
    owner,
    reverted === 'no' ? 'It stays until someone removes it.' : `It belongs to ${owner}, which may clear it.`,
  );
}

function ofPoolTaint({ action, taint }: Subject, pool: Pool, own: PoolTaint): Durability {
  const owner = poolTitle(pool);
  const basis = own.inferred ? ", judging by the pool's nodes" : '';
  const known = { owner, reverted: false, ...(own.propagation && { propagation: own.propagation }) };
  if (action === 'add' && own.value === taint.value) {
    return { nextNode: 'same', detail: `The next node of ${owner} has it too${basis}.`, ...known };
  }
  if (pool.type === 'aks' && pool.taints.includes(own)) {
    return revertedBy(
      owner,
      `It is a taint of ${owner}${basis}, and those can be changed only through the AKS API.`,
    );
  }
  const why =
    own.propagation === 'OnInitialization' ? ', because its propagation is OnInitialization' : basis;
  return action === 'remove'
    ? {
        nextNode: 'returns',
        detail: `It stays off the node, but every new node of ${owner} has it${why}.`,
        ...known,
      }
    : {
        nextNode: 'other-value',
        detail: `The node keeps the new value, but every new node of ${owner} has the pool's${why}.`,
        ...known,
      };
}

function byPool(subject: Subject, pool: Pool | undefined): Durability {
  const { view, node, action, taint } = subject;
  const own = findPair(pool?.taints, taint) ?? findPair(pool?.startupTaints, taint);
  if (pool && own) return ofPoolTaint(subject, pool, own);
  const entry = describeTaint(view, taint, node);
  if (action === 'remove' && entry && (!pool || entry.category === 'start-up'))
    return stays(entry.owner, entry.onRemoval);
  if (!pool) return stays(entry?.owner, 'No controller or pool is known to undo the change.');
  const owner = poolTitle(pool);
  const basis = pool.declared ? '' : ", judging by the pool's nodes";
  return action === 'add'
    ? {
        owner: undefined,
        reverted: false,
        nextNode: 'missing',
        detail: `It stays on the node, but the next node of ${owner} will not have it.`,
      }
    : {
        owner: undefined,
        reverted: false,
        nextNode: 'same',
        detail: `It is not a taint of ${owner}${basis}, so nothing brings it back.`,
      };
}

/** `view` is the cluster before the change, and `node` has the taints that it had then. */
export function durabilityOf(view: View, node: Node, action: Action, taint: Taint): Durability {
  const subject = { view, node, action, taint };
  const pool = poolOf(view, node);
  return (
    byNodeController(subject) ??
    byMachine(subject, pool) ??
    byStateOwner(subject, pool) ??
    byPool(subject, pool)
  );
}
