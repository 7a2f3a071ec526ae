import { memoize } from '../../base/memoize.ts';
import { listed } from '../../base/text/phrases.ts';
import { projectNode } from '../../cluster/projection/project-node.ts';
import type { View } from '../../cluster/view.ts';
import { daemonOverhead } from '../../kubernetes/controllers/daemon-templates.ts';
import { changedNode } from '../../model/layout.ts';
import type { Resources } from '../../model/quantity.ts';
import type { Node, Plain, Pod } from '../../model/records.ts';
import type { Labels, Requirement } from '../../model/selector.ts';
import { dictionary } from '../../model/shapes/shape.ts';
import { NODE_POOL_LABEL } from '../catalogue/index.ts';
import { cloudOf } from './clouds.ts';
import { allows, labelsOf, ZONE } from './pool-requirements.ts';
import { boundsOf } from './size-bounds.ts';
import { INSTANCE_TYPE, listedValues, shortfall, sizesFor, type Size } from './sizes.ts';
import type { Model } from './verdict.ts';

type NodePool = Plain<'NodePool'>;

/** Whether a pool has an instance that holds the pod, under one set of requirements. */
export type Sizing =
  | { readonly type: 'too-small' | 'unknown'; readonly reason: string }
  | {
      readonly type: 'fits';
      /** The sizes known to hold it, or one that the requirements imply. */
      readonly sizes: readonly Size[];
      /** The capacities of which it must choose one, or one that it cannot go below. */
      readonly smallest: readonly Resources[];
      readonly isListed: boolean;
      readonly modelsOf: (size: Size) => Model[];
    };

const USUAL: Labels = { 'kubernetes.io/os': 'linux', 'kubernetes.io/arch': 'amd64' };
const IDENTITY = { kind: 'Node', apiVersion: 'v1', namespace: '', origin: undefined };
/** The size of a guessed node, where the pod needs no more. */
const MODEST: Resources = { cpu: 7200, memory: 24 * 2 ** 30 };

function nodeOf(pool: NodePool, way: readonly Requirement[], size: Size, zone?: string): Node {
  // Another pool's node lends only what its instance decides.
  const lent = Object.entries(size.labels).filter(
    ([key]) => size.labels[NODE_POOL_LABEL] === pool.name || /\/(arch$|instance-|sku-)/.test(key),
  );
  const labels = labelsOf(way, { ...USUAL, ...Object.fromEntries(lent), ...(zone && { [ZONE]: zone }) });
  const fields = {
    metadata: { name: `${pool.name}-model`, labels: dictionary(labels) },
    spec: { taints: pool.spec?.template?.spec?.taints },
  };
  return changedNode(projectNode(fields, IDENTITY), { allocatable: size.allocatable });
}

function zonesOf(view: View): readonly string[] {
  return [...new Set(view.nodes.flatMap(({ labels }) => labels[ZONE] ?? []))].toSorted();
}

function guessedSize(pod: Pod, overhead: Resources, sure: Resources): Size {
  const allocatable = { ...sure };
  const capacity = { ...sure };
  for (const name of ['cpu', 'memory']) {
    const need = (pod.spec.requests[name] ?? 0) + (overhead[name] ?? 0);
    const amount = Math.min(sure[name] ?? 0, Math.max(need, MODEST[name] ?? 0));
    allocatable[name] = amount;
    capacity[name] = Math.ceil(amount * 1.1);
  }
  return { labels: {}, allocatable, capacity };
}

/** What the DaemonSets take of a node of each known size, and of one whose size is not known. */
interface Choices {
  readonly known: ReadonlyMap<Size, Resources>;
  readonly overhead: Resources;
}

function choicesIn(): (pool: NodePool) => Map<string, Choices> {
  return memoize((_pool: NodePool) => new Map());
}

/** Most pods add nothing to a pool's requirements, and so share these. */
function choicesOf(view: View, pool: NodePool, way: readonly Requirement[]): Choices {
  const [remembered, key] = [view.memo(choicesIn)(pool), JSON.stringify(way)];
  const overheadOn = (size: Size): Resources => daemonOverhead(view, nodeOf(pool, way, size), size.nodeName);
  let choices = remembered.get(key);
  if (choices) return choices;
  const sizes = sizesFor(view, pool.name, way);
  const overhead = overheadOn({ labels: {}, allocatable: {}, capacity: {}, nodeName: sizes[0]?.nodeName });
  choices = { known: new Map(sizes.map((size) => [size, overheadOn(size)])), overhead };
  remembered.set(key, choices);
  return choices;
}

export function sizingOf(view: View, pod: Pod, pool: NodePool, way: readonly Requirement[]): Sizing {
  const { known: overheads, overhead } = choicesOf(view, pool, way);
  const known = [...overheads.keys()];
  const lack = (size: Size): string | undefined =>
    shortfall(pod, overheads.get(size) ?? {}, size.allocatable);
  const types = listedValues(way, /\/instance-type$/);
  const isListed =
    types?.every((type) => known.some(({ labels }) => labels[INSTANCE_TYPE] === type)) ?? false;
  const { least, most, sure } = boundsOf(way, cloudOf(pool.spec?.template?.spec?.nodeClassRef), pod);
  const fits = (sizes: readonly Size[]): Sizing => ({
    type: 'fits',
    sizes,
    isListed,
    smallest: isListed ? sizes.map(({ capacity }) => capacity) : [least],
    modelsOf(size) {
      const zones = listedValues(way, /^topology.kubernetes.io\/zone$/) ?? view.memo(zonesOf);
      const allowed = zones.filter((zone) => allows(way, ZONE, zone));
      return (allowed.length > 0 ? allowed : [undefined]).map((zone) => ({
        node: nodeOf(pool, way, size, zone),
        capacity: size.capacity,
      }));
    },
  });
  const holding = known.filter((size) => lack(size) === undefined);
  if (holding.length > 0) return fits(holding);

  const [largest] = known.toSorted((a, b) => (b.allocatable.memory ?? 0) - (a.allocatable.memory ?? 0));
  if (largest && types && isListed)
    return { type: 'too-small', reason: `it allows only ${listed(types)}, and ${lack(largest)}` };
  const beyond = shortfall(pod, overhead, most);
  if (beyond)
    return {
      type: 'too-small',
      reason: `its requirements allow no instance that is large enough: ${beyond}`,
    };
  if (shortfall(pod, overhead, sure) === undefined) return fits([guessedSize(pod, overhead, sure)]);
  const reason = largest
    ? `no node of a size that it has made is large enough (${lack(largest)}), and its other sizes cannot be told`
    : 'it has made no node, so the sizes of its instances cannot be told';
  return { type: 'unknown', reason };
}
