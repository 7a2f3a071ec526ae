import { matchingToleration } from '../../../model/taints/matching.ts';
import type { Blocker } from '../blocker.ts';
import type { Filter } from '../filter.ts';

const CORDON = { key: 'node.kubernetes.io/unschedulable', effect: 'NoSchedule' };
const CORDONED: readonly Blocker[] = [{ type: 'cordoned' }];

export const nodeUnschedulable: Filter = {
  name: 'NodeUnschedulable',
  prepare({ spec }) {
    if (matchingToleration(spec.tolerations, CORDON)) return {};
    // The field decides, whether or not the controller has added the taint yet.
    return { test: (node) => (node.unschedulable ? CORDONED : undefined) };
  },
};
