import type { Plain } from '../../model/records.ts';
import type { Labels } from '../../model/selector.ts';

type NodeClassRef = NonNullable<Plain<'NodeClaim'>['spec']>['nodeClassRef'];

/** What one of Karpenter's providers gives a node. */
export interface Cloud {
  /** Labels that come from the instance, so that a pool need not define them. */
  readonly isWellKnown: (key: string) => boolean;
  /** Labels that every node has. */
  readonly labels: Labels;
  /** Matches the names of its instance types, families and categories that have NVIDIA's GPUs. */
  readonly gpuNames?: RegExp;
}

function under(prefix: string, names: string): string[] {
  return names.split(/\s+/).map((name) => prefix + name);
}

const EVERYWHERE = [
  ...under('topology.kubernetes.io/', 'zone region'),
  ...under('kubernetes.io/', 'arch os'),
  ...under('node.kubernetes.io/', 'instance-type windows-build'),
  ...under('karpenter.sh/', 'capacity-type registered initialized'),
];

function ec2Labels(group: string): string[] {
  return [
    ...under(
      `${group}/instance-`,
      `category family generation size hypervisor tenancy capability-flex encryption-in-transit-supported
      cpu cpu-manufacturer cpu-sustained-clock-speed-mhz memory local-nvme ebs-bandwidth network-bandwidth
      gpu-name gpu-manufacturer gpu-count gpu-memory accelerator-name accelerator-manufacturer accelerator-count`,
    ),
    ...under(`${group}/capacity-reservation-`, 'id type interruptible'),
    ...under(`${group}/placement-group-`, 'id partition'),
    'topology.k8s.aws/zone-id',
  ];
}

const AWS = 'karpenter.k8s.aws';
const AZURE = 'karpenter.azure.com';
export const AUTO_MODE = 'eks.amazonaws.com';

function cloud(keys: readonly string[], gpuNames?: RegExp, labels: Labels = {}): Cloud {
  const known = new Set([...EVERYWHERE, ...keys]);
  return { isWellKnown: (key) => known.has(key), labels, gpuNames };
}

const CLOUDS: ReadonlyMap<string, Cloud> = new Map([
  [AWS, cloud([...ec2Labels(AWS), 'nvidia.com/gpu.present'], /^[gp]/)],
  [AUTO_MODE, cloud(ec2Labels(AUTO_MODE), /^[gp]/, { [`${AUTO_MODE}/compute-type`]: 'auto' })],
  [
    AZURE,
    cloud(
      [
        ...under(
          `${AZURE}/sku-`,
          `name family series version cpu memory networking-accelerated storage-premium-capable
          storage-ephemeralos-maxsize gpu-name gpu-manufacturer gpu-count`,
        ),
        `${AZURE}/placement-scope`,
        ...under(
          'kubernetes.azure.com/',
          'sku-cpu sku-memory cluster mode scalesetpriority priority os-sku fips_enabled',
        ),
      ],
      /^(Standard_)?N/,
    ),
  ],
]);

export function groupOf(nodeClass: NodeClassRef): string | undefined {
  return nodeClass?.group ?? nodeClass?.apiVersion?.split('/')[0];
}

/** Of a provider that is not listed, every label in its own group is taken to be well known. */
export function cloudOf(nodeClass: NodeClassRef): Cloud {
  const group = groupOf(nodeClass);
  const isWellKnown = (key: string): boolean =>
    group === undefined
      ? [...CLOUDS.values()].some((each) => each.isWellKnown(key))
      : EVERYWHERE.includes(key) || key.startsWith(`${group}/`);
  const known = CLOUDS.get(group ?? '') ?? { isWellKnown, labels: {} };
  const { kind, name } = nodeClass ?? {};
  const own = group && kind && name ? { [`${group}/${kind.toLowerCase()}`]: name } : {};
  return { ...known, labels: { ...known.labels, ...own } };
}

/** The fewest CPUs that an instance type or size of this name has: 8 for `m5.2xlarge` and `Standard_D8s_v5`. */
export function cpusInName(name: string): number {
  const [, times, x] = /(?:^|\.)(\d*)(x?)large$/.exec(name) ?? [];
  if (x !== undefined) return x ? 4 * Number(times || 1) : 2;
  return Number(/^Standard_[A-Z]+(\d+)[a-z]*_.*v[3-9]$/.exec(name)?.[1] ?? 1);
}
