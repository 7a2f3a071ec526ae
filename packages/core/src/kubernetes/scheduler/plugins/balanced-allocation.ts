import { releaseOf } from '../../releases.ts';
import { MAX_SCORE, type Plugin, type Score } from '../plugin.ts';

function balanceOf(cpuShare: number, memoryShare: number): number {
  const deviation = Math.abs((Math.min(1, cpuShare) - Math.min(1, memoryShare)) / 2);
  return Math.floor((1 - deviation) * MAX_SCORE);
}

/** Prefers the node whose cpu and memory would be taken up in equal shares. */
const score: Score = {
  reads: { pod: ['requests'] },
  weight: 1,
  prepare({ spec }, view) {
    const { skipsBalanceOfBestEffort, scoresChangeOfBalance } = releaseOf(view);
    const { cpu = 0, memory = 0 } = spec.requests;
    // Pods that ask for nothing would all go to the one node that is best balanced.
    if (cpu === 0 && memory === 0 && skipsBalanceOfBestEffort) return undefined;
    return {
      score(nodes, scores) {
        let at = 0;
        for (const index of nodes.indexes) {
          const cores = nodes.cpuSize[index] ?? 0;
          const bytes = nodes.memorySize[index] ?? 0;
          const usedCpu = nodes.cpu[index] ?? 0;
          const usedMemory = nodes.memory[index] ?? 0;
          const isSized = cores > 0 && bytes > 0;
          const after = isSized
            ? balanceOf((usedCpu + cpu) / cores, (usedMemory + memory) / bytes)
            : MAX_SCORE;
          if (scoresChangeOfBalance) {
            const before = isSized ? balanceOf(usedCpu / cores, usedMemory / bytes) : MAX_SCORE;
            // A balance that stays as it was scores 75.
            scores[at++] = MAX_SCORE / 2 + ((MAX_SCORE / 2 + after - before) >> 1);
          } else scores[at++] = after;
        }
      },
    };
  },
};

export const balancedAllocation: Plugin = { name: 'NodeResourcesBalancedAllocation', score };
