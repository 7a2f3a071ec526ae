import { memoize } from '../base/memoize.ts';
import { isExtendedResource, type Resources } from '../model/quantity.ts';
import type { Node, Pod } from '../model/records.ts';

/** Other extended resources, such as network interfaces and FUSE devices, do not make a node scarce. */
const ACCELERATOR = /^nvidia\.com\/|gpu|\/(tpu|npu|neuron|gaudi|ascend|fpga)/i;

const acceleratorsAmong = memoize((resources: Resources): readonly string[] =>
  Object.keys(resources).filter(
    (name) => isExtendedResource(name) && ACCELERATOR.test(name) && (resources[name] ?? 0) > 0,
  ),
);

/** The names of the GPUs, TPUs and the like that the node offers. */
export function acceleratorsOf({ allocatable }: Node): readonly string[] {
  return allocatable ? acceleratorsAmong(allocatable) : [];
}

/** Whether it takes CPU or memory on an accelerator node and asks for no device. A node's own agents do not count. */
export function holdsAcceleratorRoom({ spec, owner, deleting }: Pod, node: Node | undefined): boolean {
  if (!node || acceleratorsOf(node).length === 0 || deleting !== undefined) return false;
  if (owner?.kind === 'DaemonSet' || owner?.kind === 'Node' || spec.fields.resourceClaims?.length)
    return false;
  const { cpu = 0, memory = 0 } = spec.requests;
  return cpu + memory > 0 && acceleratorsAmong(spec.requests).length === 0;
}
