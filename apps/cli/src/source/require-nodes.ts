import { coverageGap, UserError, type View } from '@taintmap/core';

/** `work` starts a sentence: "An edit". */
export function requireNodes(view: View, work: string): void {
  const gap = coverageGap(view.coverage('Node'));
  if (view.nodes.length > 0 || gap === undefined) return;
  throw new UserError(
    'not-found',
    `No nodes could be read: ${gap.replace(/\.$/, '')}.`,
    `${work} starts from the nodes as they are.`,
  );
}
