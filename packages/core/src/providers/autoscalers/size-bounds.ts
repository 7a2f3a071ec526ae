import type { Resources } from '../../model/quantity.ts';
import type { Pod } from '../../model/records.ts';
import type { Requirement } from '../../model/selector.ts';
import { cpusInName, type Cloud } from './clouds.ts';
import { listedValues } from './sizes.ts';

const GPU = 'nvidia.com/gpu';
const [MI, GI] = [2 ** 20, 2 ** 30];

const CPUS = /\/(instance|sku)-cpu$/;
const MEMORY = /\/(instance|sku)-memory$/;
const GPUS = /\/(instance|sku)-gpu-count$/;
const NAMES = [/\/(instance-type|sku-name)$/, /\/instance-size$/];
const FAMILIES = [/\/(instance-family|sku-series)$/, /\/(instance-category|sku-family)$/];

/** What a pool's requirements tell of the size of its nodes, with no catalogue of instance types. */
export interface Bounds {
  /** No node is smaller in capacity. */
  readonly least: Resources;
  /** No node has more of what the pod requests. */
  readonly most: Resources;
  /** Some node has at least this much to allocate. */
  readonly sure: Resources;
}

function rangeOf(
  way: readonly Requirement[],
  label: RegExp,
): { least: number; most: number; isListed: boolean } {
  const listed = listedValues(way, label)?.map(Number);
  if (listed?.length) return { least: Math.min(...listed), most: Math.max(...listed), isListed: true };
  const bounds = (wanted: string): number[] =>
    way.flatMap(({ key, operator, values }) =>
      operator === wanted && label.test(key) ? Number(values?.[0] ?? 1) : [],
    );
  const most = Math.min(...bounds('Lt'), ...bounds('DoesNotExist')) - 1;
  return { least: Math.max(-1, ...bounds('Gt')) + 1, most, isListed: false };
}

/** Every cloud sells machines with this many CPUs, and 2Gi or more for each. A single family may end far sooner. */
const ORDINARY_CPUS = { open: 32, family: 2 };
/** What the kubelet and the system leave of a machine, at the least. */
const USABLE = { cpu: 0.9, memory: 0.75 };

/** What they keep of it, at the least. */
const RESERVED = { cpu: 50, memory: 100 * MI };

function sureCpus(way: readonly Requirement[]): number {
  const { most, least, isListed } = rangeOf(way, CPUS);
  const named = NAMES.flatMap((label) => {
    const names = listedValues(way, label);
    return names ? Math.max(0, ...names.map(cpusInName)) : [];
  });
  if (named.length > 0 || isListed) return Math.min(most, ...named);
  const [families, categories] = FAMILIES.map((label) => listedValues(way, label));
  const isNarrow = families ?? categories?.every((name) => /^[taAB]$/.test(name));
  return Math.max(
    least,
    Math.min(ORDINARY_CPUS[isNarrow ? 'family' : 'open'], 2 ** Math.floor(Math.log2(most))),
  );
}

export function boundsOf(way: readonly Requirement[], { gpuNames }: Cloud, { spec }: Pod): Bounds {
  const [cpus, memory, gpus] = [rangeOf(way, CPUS), rangeOf(way, MEMORY), rangeOf(way, GPUS)];
  const hasGpus = [NAMES[0], ...FAMILIES].flatMap((label) => {
    const names = label && gpuNames && listedValues(way, label);
    return names ? names.some((name) => gpuNames?.test(name)) : [];
  });
  const mostGpus = hasGpus.includes(false) ? 0 : gpus.most;
  // A cloud whose names are known sells a machine with one GPU.
  const sureGpus = gpus.isListed ? gpus.most : Math.max(gpus.least, gpuNames ? 1 : 0);
  const count = sureCpus(way);
  const unbounded = Object.fromEntries(Object.keys(spec.requests).map((name) => [name, Infinity]));
  return {
    least: { cpu: cpus.least * 1000, memory: memory.least * MI },
    most: {
      ...unbounded,
      cpu: cpus.most * 1000 - RESERVED.cpu,
      memory: memory.most * MI - RESERVED.memory,
      [GPU]: mostGpus,
    },
    sure: {
      cpu: Math.floor(count * 1000 * USABLE.cpu),
      memory: USABLE.memory * Math.min(memory.most * MI, memory.isListed ? Infinity : count * 2 * GI),
      'ephemeral-storage': 15 * GI,
      pods: 110,
      ...(spec.requests[GPU] && { [GPU]: Math.min(mostGpus, sureGpus) }),
    },
  };
}
