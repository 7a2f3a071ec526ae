import { memoize } from '../../../base/memoize.ts';
import type { Node } from '../../../model/records.ts';
import { compareSpelling } from '../../../model/taints/near-miss.ts';

export interface Label {
  readonly key: string;
  readonly value: string;
}

/** A label with more values than this names single nodes, whose names are all alike. */
const MOST_VALUES = 200;

const labelsOn = memoize((nodes: readonly Node[]): ReadonlyMap<string, ReadonlySet<string>> => {
  const values = new Map<string, Set<string>>();
  for (const { labels } of nodes) {
    for (const key in labels) {
      const known = values.get(key);
      if (known) known.add(labels[key] ?? '');
      else values.set(key, new Set([labels[key] ?? '']));
    }
  }
  return values;
});

function isSlip(written: string, real: string): boolean {
  const plain = (text: string): string => text.toLowerCase().replaceAll(/[-_.]/g, '');
  // Zones and instance types are codes, in which one letter makes another real thing.
  return /\d/.test(real) && !real.includes('/')
    ? plain(written) === plain(real)
    : compareSpelling(written, real) !== 'different';
}

/** The real label that was probably meant, where no node has the one that is written. */
export function intendedLabel(nodes: readonly Node[], { key, value }: Label): Label | undefined {
  const real = labelsOn(nodes);
  const values = real.get(key);
  if (values?.has(value)) return undefined;
  if (values) {
    const intended = values.size > MOST_VALUES ? undefined : [...values].find((each) => isSlip(value, each));
    return intended === undefined ? undefined : { key, value: intended };
  }
  const withoutBeta = key.replace(/^failure-domain\.beta\./, 'topology.').replace(/^beta\./, '');
  const intended = [...real].find(
    ([each, its]) => its.has(value) && (each === withoutBeta || isSlip(key, each)),
  );
  return intended && { key: intended[0], value };
}

/** A pod on the wrong architecture or system is placed, and then cannot start. */
export function mayBeDropped(key: string): boolean {
  return !/^(beta\.)?kubernetes\.io\/(arch|os)$/.test(key);
}

export function droppedCost(label: string): string {
  return `The pod may then run on nodes without ${label}. Check why it asked for them.`;
}
