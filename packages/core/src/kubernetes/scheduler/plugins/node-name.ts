import type { Blocker } from '../blocker.ts';
import type { Filter } from '../filter.ts';

export const nodeName: Filter = {
  name: 'NodeName',
  prepare({ nodeName: wanted }) {
    if (wanted === undefined) return {};
    const elsewhere: readonly Blocker[] = [{ type: 'node-name', wanted }];
    return { test: (node) => (node.name === wanted ? undefined : elsewhere) };
  },
};
