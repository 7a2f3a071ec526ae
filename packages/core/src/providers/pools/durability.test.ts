import { describe, expect, it } from 'vitest';
import { always, machineDeployment, node, nodePool, once, taint, viewOf } from '../../testing/index.ts';
import { durabilityOf } from './index.ts';

/** Of an edit, written as kubectl writes it, to the first node. */
function lasting(objects, edit) {
  const view = viewOf(objects);
  return durabilityOf(
    view,
    view.nodes[0],
    edit.endsWith('-') ? 'remove' : 'add',
    taint(edit.replace(/-$/, '')),
  );
}

const outcome = ({ reverted, nextNode }) => (reverted ? 'reverted' : (nextNode ?? 'stays'));
const UNREACHABLE = 'node.kubernetes.io/unreachable:NoSchedule';
const SHUTDOWN = 'node.cloudprovider.kubernetes.io/shutdown:NoSchedule';
const CORDON = 'node.kubernetes.io/unschedulable:NoSchedule';
const GPU = 'gpu=a100:NoSchedule';

describe("a taint of a node's state", () => {
  it.each([
    [`${UNREACHABLE}-`, { taints: [UNREACHABLE], conditions: { Ready: 'Unknown' } }, 'reverted'],
    [`${UNREACHABLE}-`, { taints: [UNREACHABLE] }, 'stays'],
    [UNREACHABLE, {}, 'reverted'],
    ['node.kubernetes.io/disk-pressure:NoExecute', {}, 'stays'],
    [`${CORDON}-`, { taints: [CORDON], unschedulable: true }, 'reverted'],
    [`${SHUTDOWN}-`, { taints: [SHUTDOWN], conditions: { Ready: 'Unknown' } }, 'reverted'],
    [SHUTDOWN, {}, 'reverted'],
    ['karpenter.sh/disrupted:NoSchedule-', { taints: ['karpenter.sh/disrupted:NoSchedule'] }, 'reverted'],
    ['node.kubernetes.io/out-of-service:NoExecute', {}, 'stays'],
    [`${GPU}-`, { taints: [GPU] }, 'stays'],
  ])('%s on %j: %s', (edit, options, expected) => {
    expect(outcome(lasting([node('a', options)], edit))).toBe(expected);
  });

  it('points at the cause of a taint that comes straight back', () => {
    const pressure = 'node.kubernetes.io/disk-pressure:NoSchedule';
    const full = node('a', { taints: [pressure], conditions: { DiskPressure: 'True' } });
    expect(lasting([full], `${pressure}-`)).toMatchObject({
      owner: 'the node controller',
      detail: expect.stringContaining('Free disk space'),
    });
  });
});

describe("a pool's taint", () => {
  const karpenter = nodePool('gpu', { taints: [taint(GPU)], startupTaints: [taint('warming:NoSchedule')] });

  it.each([
    ['karpenter.sh/nodepool', `${GPU}-`, 'returns'],
    ['karpenter.sh/nodepool', 'warming:NoSchedule-', 'returns'],
    ['karpenter.sh/nodepool', 'gpu=t4:NoSchedule', 'other-value'],
    ['karpenter.sh/nodepool', 'hold:NoSchedule', 'missing'],
    ['karpenter.sh/nodepool', 'hold:NoSchedule-', 'same'],
    ['eks.amazonaws.com/nodegroup', `${GPU}-`, 'returns'],
    ['cloud.google.com/gke-nodepool', 'hold:NoSchedule', 'missing'],
    ['kubernetes.azure.com/agentpool', `${GPU}-`, 'reverted'],
  ])('in %s, %s: %s', (label, edit, expected) => {
    expect(
      outcome(lasting([karpenter, node('a', { labels: { [label]: 'gpu' }, taints: [GPU] })], edit)),
    ).toBe(expected);
  });
});

describe("Cluster API's taint", () => {
  const { nodes, owners } = machineDeployment('db', [
    always('dedicated=db:NoSchedule'),
    once('warming:NoSchedule'),
  ]);

  describe.each([
    ['its objects', [...nodes, ...owners]],
    ["the node's annotation alone", nodes],
  ])('read from %s', (_, objects) => {
    it.each([
      ['dedicated=db:NoSchedule-', 'reverted'],
      ['dedicated=web:NoSchedule', 'reverted'],
      ['dedicated=db:NoExecute', 'missing'],
      ['warming:NoSchedule-', 'returns'],
    ])('%s: %s', (edit, expected) => expect(outcome(lasting(objects, edit))).toBe(expected));
  });

  it('names the propagation and the pool', () => {
    expect(lasting([...nodes, ...owners], 'warming:NoSchedule-')).toMatchObject({
      owner: 'MachineDeployment db',
      propagation: 'OnInitialization',
    });
  });

  it('is put back under either propagation until the node has its annotation', () => {
    const fresh = structuredClone(nodes[0]);
    delete fresh.metadata.annotations['cluster.x-k8s.io/taints-from-machine'];
    expect(outcome(lasting([fresh, ...owners], 'warming:NoSchedule-'))).toBe('reverted');
  });
});
