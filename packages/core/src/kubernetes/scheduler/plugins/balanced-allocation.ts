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
        let at = 0;
        for (const index of nodes.indexes) {
          const cores = nodes.cpuSize[index] ?? 0;
          const bytes = nodes.memorySize[index] ?? 0;
          const cpuShare = Math.min(1, ((nodes.cpu[index] ?? 0) + cpu) / cores);
          const memoryShare = Math.min(1, ((nodes.memory[index] ?? 0) + memory) / bytes);
          const deviation = cores > 0 && bytes > 0 ? Math.abs((cpuShare - memoryShare) / 2) : 0;
          scores[at++] = Math.floor((1 - deviation) * MAX_SCORE);
        }
      },
    };
  },
};

export const balancedAllocation: Plugin = { name: 'NodeResourcesBalancedAllocation', score };
