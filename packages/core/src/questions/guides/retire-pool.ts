import type { View } from '../../cluster/view.ts';
import { withGroupsStopped } from '../../providers/autoscalers/node-groups.ts';
import { poolTitle, type Pool } from '../../providers/pools/pool.ts';
import type { Retirement } from '../../reports/schemas/guides.ts';
import { kubectl, type Destination } from '../../wording/kubectl.ts';

const NO_CPU = { limits: { cpu: '0' } };

/** The cluster after the first step, so that no pod is said to wait for this very pool to grow. */
export function withPoolStopped(view: View, pool: Pool): View {
  const object = pool.type === 'karpenter' ? view.get('NodePool', pool.name) : undefined;
  return object
    ? view.with({ objects: [{ ...object, spec: { ...object.spec, ...NO_CPU } }] })
    : withGroupsStopped(view, pool);
}

/** The steps on either side of the cordon and the drain. */
export function retirement(pool: Pool, destination: Destination | undefined): Retirement {
  const { name, nodes } = pool;
  const edit = {
    nodes: nodes.map((node) => ({ name: node.name, uid: node.uid })),
    chosenBy: `pool ${name}`,
    changes: [{ type: 'cordon' }],
  } as const;
  if (pool.type !== 'karpenter') {
    const owner = pool.type === 'label' ? 'whatever makes these nodes' : poolTitle(pool);
    return {
      pool: name,
      edit,
      stop: { text: `Turn off autoscaling for ${owner}, or its new nodes will take the drained pods.` },
      remove: {
        text: `Once the drain has ended and the replacements are Ready, delete ${pool.type === 'label' ? 'the machines' : owner} with the tool that made the pool.`,
      },
    };
  }
  const nodePool = `nodepools.karpenter.sh/${name}`;
  return {
    pool: name,
    edit,
    stop: {
      text: 'With a CPU limit of 0, Karpenter makes no more nodes for it. Those that it has keep running.',
      command: kubectl(
        destination,
        'patch',
        nodePool,
        '--type=merge',
        '-p',
        JSON.stringify({ spec: NO_CPU }),
      ),
    },
    remove: {
      text: 'Once the drain has ended and the replacements are Ready, delete the NodePool. Karpenter then terminates its machines.',
      command: kubectl(destination, 'delete', nodePool),
    },
  };
}
