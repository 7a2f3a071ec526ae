import { describe, expect, it } from 'vitest';
import { node, pod, workload } from '../../testing/objects.ts';
import { explained, filtersByNode, fixSummaries } from './testing/explained.ts';
import { apartFrom, CONTROL_PLANE, HOSTNAME, spreadOver } from './testing/objects.ts';

const controlPlane = node('master', { taints: [`${CONTROL_PLANE}:NoSchedule`] });

describe('a toleration with no operator and no value', () => {
  const agent = pod('agent', { tolerations: [{ key: CONTROL_PLANE, effect: 'NoSchedule' }] });

  it('misses a taint that has a value, and the value is offered', () => {
    const answer = explained(
      [node('master', { taints: [`${CONTROL_PLANE}=true:NoSchedule`] }), agent],
      'agent',
    );
    expect(filtersByNode(answer)).toEqual({ master: ['TaintToleration'] });
    expect(answer.summary).toContain('has no value, so its default operator Equal matches only an empty one');
    expect(answer.fixes[0].patches[0].jsonPatch.at(-1).value).toEqual({
      key: CONTROL_PLANE,
      operator: 'Equal',
      value: 'true',
      effect: 'NoSchedule',
    });
    expect(answer.fixes[0].yaml).toContain('value: "true"');
  });

  it('matches a taint that has none', () => {
    expect(explained([controlPlane, agent], 'agent')).toMatchObject({ state: 'schedulable', fixes: [] });
  });
});

describe('master renamed to control-plane', () => {
  const [old, renamed] = ['node-role.kubernetes.io/master:NoSchedule', `${CONTROL_PLANE}:NoSchedule`];
  const kept = { key: 'node-role.kubernetes.io/master', operator: 'Exists', effect: 'NoSchedule' };
  const objects = [
    node('before', { taints: [old] }),
    node('during', { taints: [old, renamed] }),
    node('after', { taints: [renamed] }),
    pod('sso', { tolerations: [kept] }),
  ];

  it('adds the new key and keeps the old one', () => {
    const answer = explained(objects, 'sso');
    expect(filtersByNode(answer)).toEqual({
      before: [],
      during: ['TaintToleration'],
      after: ['TaintToleration'],
    });
    const [fix] = answer.fixes;
    expect(fix.summary).toContain('has the old name of that key');
    expect(fix.nodesGained).toEqual(['after', 'during']);
    expect(fix.patches[0].jsonPatch).toEqual([
      { op: 'add', path: '/spec/tolerations/-', value: { ...kept, key: CONTROL_PLANE } },
    ]);
    expect(fix.costs).toContain('Keep node-role.kubernetes.io/master while any node has it.');
  });
});

describe('a shortage behind a large count of taints', () => {
  const objects = [
    ...['big-1', 'big-2', 'big-3'].map((name) =>
      node(name, { taints: ['pool=big:NoSchedule'], allocatable: { cpu: '16', memory: '64Gi' } }),
    ),
    node('tiny', { taints: ['pool=tiny:NoSchedule'], allocatable: { cpu: '2', memory: '4Gi' } }),
    node('open', { allocatable: { memory: '16Gi' } }),
    pod('hub', { node: 'open', requests: { cpu: '3', memory: '10Gi' } }),
    pod('monitor', { requests: { cpu: '2', memory: '8Gi' } }),
  ];
  const answer = explained(objects, 'monitor');

  it('leads with the node that the pod may use, and the amounts', () => {
    expect([answer.summary, ...answer.details]).toEqual([
      "open has too little free cpu (the pod requests 2, and other pods' requests leave 1 of 4).",
      "open has too little free memory (the pod requests 8Gi, and other pods' requests leave 6Gi of 16Gi).",
    ]);
    expect(answer.predictedMessage).toBe(
      '0/5 nodes are available: 1 Insufficient cpu, 1 Insufficient memory, 4 node(s) had untolerated taint(s).',
    );
    expect(filtersByNode(answer)).toMatchObject({
      open: ['NodeResourcesFit'],
      'big-1': ['TaintToleration'],
      tiny: ['TaintToleration', 'NodeResourcesFit'],
    });
    expect(answer.funnel.map(({ label, left }) => [label, left])).toEqual([
      ['Taints', 1],
      ['Resources', 0],
    ]);
  });

  it('offers the pool that has room, at its cost, and not the one that has none', () => {
    const entry = answer.fixes.find(({ summary }) => summary === 'Tolerate pool=big:NoSchedule.');
    expect(entry.costs).toEqual(['The pod enters a pool that is reserved by pool=big:NoSchedule.']);
    expect(fixSummaries(answer).join()).not.toContain('pool=tiny');
  });
});

it('names the pod that holds a port on the host network', () => {
  const proxy = { hostNetwork: true, ports: [{ containerPort: 9443, hostPort: 9443 }] };
  const answer = explained(
    [controlPlane, node('worker'), pod('proxy-1', { node: 'worker', ...proxy }), pod('proxy-2', proxy)],
    'proxy-2',
  );
  expect(filtersByNode(answer)).toEqual({ master: ['TaintToleration'], worker: ['NodePorts'] });
  expect(answer.summary).toBe('On worker, host port 9443/TCP is held by pod default/proxy-1.');
  expect(answer.advice.join()).toContain('with hostNetwork every container port is a host port');
});

it('counts the nodes that anti-affinity needs, and keeps the control plane for last', () => {
  const store = { labels: { app: 'store' }, affinity: apartFrom({ app: 'store' }) };
  const placed = [pod('store-0', { node: 'a', ...store }), pod('store-1', { node: 'b', ...store })];
  const answer = explained([controlPlane, node('a'), node('b'), ...placed, pod('store-2', store)], 'store-2');
  expect(filtersByNode(answer)).toEqual({
    master: ['TaintToleration'],
    a: ['InterPodAffinity'],
    b: ['InterPodAffinity'],
  });
  expect(answer.summary).toContain('pods default/store-0 and default/store-1');
  expect(answer.advice).toEqual([
    '3 replicas need 3 nodes, and the pod can use 2. Add another worker node, run fewer replicas, or make the anti-affinity preferred instead of required.',
  ]);
  expect(answer.fixes.map(({ lastResort }) => lastResort)).toEqual([true, true]);
});

describe('a spread that counts a tainted node', () => {
  const labels = { app: 'shop' };
  const cluster = [
    controlPlane,
    node('a'),
    node('b'),
    pod('shop-0', { node: 'a', labels }),
    pod('shop-1', { node: 'b', labels }),
  ];
  const third = (more) =>
    pod('shop-2', { labels, topologySpreadConstraints: spreadOver(HOSTNAME, labels, more) });

  it('shows the counts and who holds the minimum, and offers Honor first', () => {
    const answer = explained([...cluster, third()], 'shop-2');
    expect(filtersByNode(answer)).toEqual({
      master: ['TaintToleration'],
      a: ['PodTopologySpread'],
      b: ['PodTopologySpread'],
    });
    expect(answer.summary).toContain(
      '(pods now: master: 0, a: 1, b: 1): the minimum of 0 is held by master, which the pod cannot use',
    );
    expect(answer.fixes[0]).toMatchObject({
      summary: `Set nodeTaintsPolicy: Honor on the spread over ${HOSTNAME}.`,
      nodesGained: ['a', 'b'],
      recreate: true,
    });
  });

  it('fits with Honor', () => {
    expect(explained([...cluster, third({ nodeTaintsPolicy: 'Honor' })], 'shop-2').feasibleNodes).toEqual([
      'a',
      'b',
    ]);
  });
});

describe('a toleration for a spot pool', () => {
  const key = 'kubernetes.azure.com/scalesetpriority';
  const nodes = [
    node('regular'),
    node('spot', { labels: { [key]: 'spot' }, taints: [`${key}=spot:NoSchedule`] }),
  ];
  const tolerations = [{ key, value: 'spot', effect: 'NoSchedule' }];

  it('does not attract, so a selector on a real label is advised', () => {
    const answer = explained([...nodes, pod('video', { tolerations })], 'video');
    expect(answer).toMatchObject({ feasibleNodes: ['regular', 'spot'], fixes: [] });
    expect(answer.advice).toEqual([expect.stringContaining(`add the node selector ${key}=spot`)]);
  });

  it('needs no advice beside that selector', () => {
    const answer = explained(
      [...nodes, pod('video', { tolerations, nodeSelector: { [key]: 'spot' } })],
      'video',
    );
    expect(filtersByNode(answer)).toEqual({ regular: ['NodeAffinity'], spot: [] });
    expect(answer.advice).toEqual([]);
  });

  it("is offered, where the platform's taint is never offered for removal", () => {
    expect(fixSummaries(explained([nodes[1], pod('video')], 'video'))).toEqual([
      `Tolerate ${key}=spot:NoSchedule.`,
    ]);
  });
});

it('blames no other pod when an empty node is too small', () => {
  const { blocked } = explained([node('a'), pod('big', { requests: { cpu: '500' } })], 'big');
  expect(blocked[0].blockers[0].detail).toMatch(/the pod requests 500, and only \d+ is allocatable/);
});

it('doubts a template with Gt until a stored pod shows that the feature gate is on', () => {
  const tolerations = [{ key: 'sla', operator: 'Gt', value: '800' }];
  const objects = [node('a'), workload('Deployment', 'web', { tolerations })];
  expect(explained(objects, 'deploy/web').notChecked).toEqual([expect.stringContaining('Gt and Lt')]);
  expect(explained([...objects, pod('b', { tolerations })], 'deploy/web').notChecked).toEqual([]);
});
