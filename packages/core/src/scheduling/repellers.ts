import type { View } from '../cluster/view.ts';
import type { Pod, PodAffinityTerm, PodSpec } from '../model/records.ts';
import type { Labels } from '../model/selector.ts';

type Repeller = readonly [spec: PodSpec, holders: readonly Pod[]];

/** Positions in the list of repellers, by a label that one of their terms needs. */
type Index = ReadonlyMap<string, readonly number[]>;

/** A view that is asked this seldom, as while pods are placed one by one, is not worth an index. */
const SCANS = 4;
const ANY_LABEL = '';

function neededLabels({ labelSelector }: PodAffinityTerm): readonly string[] {
  const [pair] = Object.entries(labelSelector?.matchLabels ?? {}).slice(-1);
  if (pair) return [pair.join('=')];
  const oneOf = labelSelector?.matchExpressions?.find(({ operator }) => operator === 'In');
  return oneOf?.values?.map((value) => `${oneOf.key}=${value}`) ?? [ANY_LABEL];
}

function indexOf(all: readonly Repeller[]): Index {
  const index = new Map<string, number[]>();
  for (const [position, [spec]] of all.entries()) {
    for (const label of spec.antiAffinity.flatMap(neededLabels)) {
      const known = index.get(label);
      if (known) known.push(position);
      else index.set(label, [position]);
    }
  }
  return index;
}

function lookupOf(view: View): (labels: Labels) => Iterable<Repeller> {
  let scans = 0;
  let all: readonly Repeller[] | undefined;
  let index: Index | undefined;
  return (labels) => {
    if (++scans <= SCANS) return view.podIndexes.repelling.entries();
    all ??= [...view.podIndexes.repelling.entries()];
    index ??= indexOf(all);
    const held = [ANY_LABEL, ...Object.entries(labels).map((pair) => pair.join('='))];
    const positions = [...new Set(held.flatMap((label) => index?.get(label) ?? []))];
    return positions
      .toSorted((a, b) => a - b)
      .flatMap((position) => all?.slice(position, position + 1) ?? []);
  };
}

/** The bound pods whose anti-affinity may match these labels, by spec. Some of them may not. */
export function repellersOf(view: View, labels: Labels): Iterable<Repeller> {
  return view.memo(lookupOf)(labels);
}
