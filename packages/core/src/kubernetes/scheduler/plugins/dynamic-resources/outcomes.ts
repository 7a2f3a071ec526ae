import { memoize } from '../../../../base/memoize.ts';
import type { View } from '../../../../cluster/view.ts';
import type { Claim } from '../../../../model/devices.ts';
import type { Node } from '../../../../model/records.ts';
import { holdersOf, inventoryOf, type Device, type Inventory } from '../../../devices/inventory.ts';
import type { Blocker } from '../../blocker.ts';
import { allocate, type Allocation } from './allocator.ts';
import type { PodClaim } from './pod-claims.ts';
import { shortageOf } from './shortage.ts';

export interface Outcome {
  readonly allocation: Allocation;
  readonly shortage: readonly Blocker[] | undefined;
}

interface Kept extends Outcome {
  /** The devices that it depends on, and who held them when it was found. */
  readonly watched: readonly number[];
  readonly holders: readonly (Claim | undefined)[];
}

/** Of the search for one pod, shared evenly among the nodes. */
const MOST_STEPS = 1_000_000;
const MOST_STEPS_ON_A_NODE = 20_000;
const MOST_KEPT_CLAIMS = 64;

const keptFor = memoize((_inventory: Inventory) => new Map<string, Map<readonly Device[], Kept>>());

/** A partition may share its counters with one that another node uses. */
const indexesThatMatter = memoize((devices: readonly Device[]): number[] => {
  const pools = new Set(devices.filter(({ input }) => input.fields.consumesCounters).map(({ pool }) => pool));
  return [...devices, ...[...pools].flatMap((pool) => pool.devices)].map(({ index }) => index);
});

/** What these claims get on each node. Pods that ask alike share the answer, until a device there changes hands. */
export function outcomesOf(view: View, claims: readonly PodClaim[]): (node: Node) => Outcome {
  const inventory = inventoryOf(view);
  const held = holdersOf(view);
  const steps = Math.min(MOST_STEPS_ON_A_NODE, MOST_STEPS / view.nodes.length);
  const key = JSON.stringify([steps, claims.map(({ name, spec }) => [name, spec])]);
  const all = keptFor(inventory);
  if (all.size >= MOST_KEPT_CLAIMS) all.clear();
  const known = all.get(key) ?? new Map<readonly Device[], Kept>();
  all.set(key, known);
  return (node) => {
    const devices = inventory.on(node);
    const kept = known.get(devices);
    if (kept?.watched.every((index, at) => held[index] === kept.holders[at])) return kept;
    const watched = indexesThatMatter(devices);
    const allocation = allocate(view, claims, devices, steps);
    const shortage = allocation.type === 'refused' ? shortageOf(view, claims, devices) : undefined;
    const outcome = { allocation, shortage, watched, holders: watched.map((index) => held[index]) };
    // An error names the pod's own claim.
    if (allocation.type !== 'error') known.set(devices, outcome);
    return outcome;
  };
}
