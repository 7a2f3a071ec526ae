import { shownPodCount } from '../../cluster/workloads.ts';
import type { MatrixCounts } from '../../reports/schemas/matrix.ts';
import { workloadCount } from './blocks.ts';
import type { Layout } from './layout.ts';
import { matchesNode } from './words.ts';

export function countsOf({ planned, blocks, groups, words }: Layout): MatrixCounts {
  const rows = blocks.flatMap(({ members }) => members);
  return {
    workloads: workloadCount(rows),
    pods: rows.reduce((sum, { pods }) => sum + pods.length, 0),
    groups: groups.groups.length,
    nodes: groups.groupOf.size,
    allPods: shownPodCount(planned),
    allNodes: planned.nodes.length,
    alsoNodes: planned.nodes.filter((node) => words.rows.some((word) => matchesNode(planned, [word], node)))
      .length,
  };
}
