import { RANK, type Obstacle, type Remedy } from './remedy.ts';

export function uncordon({ node }: Obstacle): Remedy {
  return {
    summary: `uncordon ${node.name}`,
    rank: RANK.uncordon,
    costs: [
      `Someone cordoned ${node.name}, perhaps to drain it: check that the work is done. Other pods can then land there too.`,
    ],
    nodeChanges: { nodes: [node], changes: [{ type: 'uncordon' }] },
  };
}
