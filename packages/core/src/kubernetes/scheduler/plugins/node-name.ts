import type { Blocker } from '../blocker.ts';
import type { Filter, Plugin } from '../plugin.ts';

const filter: Filter = {
  reads: {
    pod: ['nodeName'],
    nodeOnly: ({ nodeName: name }) => ({ names: name === undefined ? [] : [name] }),
  },
  prepare({ nodeName: wanted }) {
    if (wanted === undefined) return {};
    const elsewhere: readonly Blocker[] = [{ type: 'node-name', wanted }];
    return { test: ({ node }) => (node.name === wanted ? undefined : elsewhere) };
  },
};

export const nodeName: Plugin = { name: 'NodeName', filter };
