import type { Node } from '../../model/records.ts';
import { FARGATE } from './fargate.ts';
import { isNodeOf, VIRTUAL_KUBELET, type VirtualNodes } from './virtual-nodes.ts';

const VIRTUAL = [FARGATE, VIRTUAL_KUBELET];

export function virtualPlatformOf(node: Node): VirtualNodes | undefined {
  return VIRTUAL.find((platform) => isNodeOf(platform, node));
}
