import { groupsOf } from '../../base/grouping.ts';
import type { View } from '../../cluster/view.ts';
import { formatAmount, parseResources, type Resources } from '../../model/quantity.ts';
import type { Pod } from '../../model/records.ts';
import type { Labels, Requirement } from '../../model/selector.ts';
import { satisfies } from '../../model/selectors/label-selector.ts';
import { NODE_POOL_LABEL } from '../catalogue/index.ts';

export const INSTANCE_TYPE = 'node.kubernetes.io/instance-type';

/** The size of a node that exists, or is being launched. */
export interface Size {
  readonly labels: Labels;
  readonly allocatable: Resources;
  readonly capacity: Resources;
  readonly nodeName?: string;
}

/** Where no claim tells a node's capacity. The kubelet keeps back less than one CPU. */
export function capacityFrom(allocatable: Resources): Resources {
  return { ...allocatable, cpu: Math.ceil((allocatable.cpu ?? 0) / 1000) * 1000 };
}

function sizeKey({ labels, allocatable }: Pick<Size, 'labels'> & { allocatable?: Resources }): string {
  return `${labels[NODE_POOL_LABEL]} ${labels[INSTANCE_TYPE] ?? JSON.stringify(allocatable)}`;
}

/** One for each pool and instance type, the commonest first. A node knows more than its claim, such as its devices. */
function findSizes(view: View): readonly Size[] {
  const claimed = [...view.all('NodeClaim').values()].flatMap(({ labels, status }) => {
    if (!status?.allocatable) return [];
    const allocatable = parseResources(status.allocatable);
    const capacity = status.capacity ? parseResources(status.capacity) : capacityFrom(allocatable);
    return { labels, allocatable, capacity };
  });
  const sizes = new Map<string, Size>(claimed.map((size) => [sizeKey(size), size]));
  const ofNodes = groupsOf(
    view.nodes.filter(
      ({ labels, allocatable }) => allocatable && (labels[NODE_POOL_LABEL] ?? labels[INSTANCE_TYPE]),
    ),
    sizeKey,
  )
    .toSorted((a, b) => b.length - a.length)
    .map((nodes): Size => {
      // A node that has just joined shows no devices yet.
      const node = nodes.reduce((a, b) => (offered(b.allocatable) > offered(a.allocatable) ? b : a));
      const { labels, allocatable = {}, name: nodeName } = node;
      const capacity = sizes.get(sizeKey(node))?.capacity ?? capacityFrom(allocatable);
      return { labels, allocatable, capacity, nodeName };
    });
  return [...ofNodes, ...sizes.values()];
}

function offered(allocatable: Resources = {}): number {
  return Object.values(allocatable).filter(Boolean).length;
}

/** Labels that follow from the instance type. */
function describesInstance({ key }: Requirement): boolean {
  return key === 'kubernetes.io/arch' || /\/(instance|sku)-/.test(key);
}

/** The values that these requirements list for a label, and allow. Undefined where they list none. */
export function listedValues(way: readonly Requirement[], label: RegExp): string[] | undefined {
  const own = way.filter(({ key }) => label.test(key));
  return own
    .find(({ operator }) => operator === 'In')
    ?.values?.filter((value) => own.every((each) => satisfies(each, value)));
}

/** The known sizes that a pool may choose under these requirements, its own first. */
export function sizesFor(view: View, pool: string, way: readonly Requirement[]): Size[] {
  const requirements = way.filter(describesInstance);
  const isListed = listedValues(way, /\/instance-type$/) !== undefined;
  const isOwn = ({ labels }: Size): boolean => labels[NODE_POOL_LABEL] === pool;
  const isAllowed = (size: Size): boolean => {
    const { labels } = size;
    const isNamed = INSTANCE_TYPE in labels && (isListed || NODE_POOL_LABEL in labels);
    const meets = (each: Requirement): boolean =>
      satisfies(each, labels[each.key]) || (!(each.key in labels) && (isOwn(size) || (isListed && isNamed)));
    return (isOwn(size) || isNamed) && requirements.every(meets);
  };
  return view
    .memo(findSizes)
    .filter(isAllowed)
    .toSorted((a, b) => Number(isOwn(b)) - Number(isOwn(a)));
}

/** A clause on the first resource of which a node of this size has too little. */
export function shortfall({ spec }: Pod, overhead: Resources, size: Resources): string | undefined {
  for (const [name, amount] of Object.entries(spec.requests)) {
    const need = amount + (overhead[name] ?? 0);
    if (amount === 0 || need <= (size[name] ?? 0)) continue;
    const daemons = overhead[name] ? ' with the DaemonSets of a new node' : '';
    return `the pod needs ${formatAmount(name, need)} ${name}${daemons}, against ${formatAmount(name, size[name] ?? 0)}`;
  }
  return undefined;
}
