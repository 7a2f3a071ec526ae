import { matchingToleration } from '../../../model/taints/matching.ts';
import type { Blocker } from '../blocker.ts';
import type { Filter, Plugin } from '../plugin.ts';

const CORDON = { key: 'node.kubernetes.io/unschedulable', effect: 'NoSchedule' };
const CORDONED: readonly Blocker[] = [{ type: 'cordoned' }];

const filter: Filter = {
  reads: { pod: ['tolerations'], nodeOnly: () => ({}) },
  prepare({ spec }) {
    if (matchingToleration(spec.tolerations, CORDON)) return {};
    // The field decides, whether or not the controller has added the taint yet.
    return { test: ({ node }) => (node.unschedulable ? CORDONED : undefined) };
  },
};

export const nodeUnschedulable: Plugin = { name: 'NodeUnschedulable', filter };
