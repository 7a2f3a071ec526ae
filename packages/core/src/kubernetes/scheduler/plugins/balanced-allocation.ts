import { MAX_SCORE, type Plugin, type Score } from '../plugin.ts';

/** Prefers the node whose cpu and memory would be taken up in equal shares. */
const score: Score = {
  reads: { pod: ['requests'] },
  weight: 1,
  prepare({ spec }) {
    const { cpu = 0, memory = 0 } = spec.requests;
    // Pods that ask for nothing would all go to the one node that is best balanced.
    if (cpu === 0 && memory === 0) return undefined;
    return {
      score(nodes, scores) {
        let index = 0;
        for (const { node, load } of nodes) {
          const cores = node.allocatable?.cpu ?? 0;
          const bytes = node.allocatable?.memory ?? 0;
          const cpuShare = Math.min(1, ((load.requests.cpu ?? 0) + cpu) / cores);
          const memoryShare = Math.min(1, ((load.requests.memory ?? 0) + memory) / bytes);
          const deviation = cores && bytes ? Math.abs((cpuShare - memoryShare) / 2) : 0;
          scores[index++] = Math.floor((1 - deviation) * MAX_SCORE);
        }
      },
    };
  },
};

export const balancedAllocation: Plugin = { name: 'NodeResourcesBalancedAllocation', score };
