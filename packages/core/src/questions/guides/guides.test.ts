import { describe, expect, it } from 'vitest';
import { answer } from '../../base/question.ts';
import { formatChange } from '../../simulation/plan/index.ts';
import { node, pod, viewOf, workload } from '../../testing/index.ts';
import { controlPlaneMove, dedicate, keySuggestions, labelSuggestions } from './index.ts';

const MASTER = 'node-role.kubernetes.io/master';
const CONTROL_PLANE = 'node-role.kubernetes.io/control-plane';

/** A Deployment with one pod on each of these nodes, and no two on one. */
function onePerNode(name, nodes, more = {}) {
  const labels = { app: name };
  const terms = [{ labelSelector: { matchLabels: labels }, topologyKey: 'kubernetes.io/hostname' }];
  const spec = {
    labels,
    affinity: { podAntiAffinity: { requiredDuringSchedulingIgnoredDuringExecution: terms } },
    ...more,
  };
  return [
    workload('Deployment', name, { replicas: nodes.length, ...spec }),
    ...nodes.map((each) => pod(`${name}-${each}`, { node: each, owner: `Deployment/${name}`, ...spec })),
  ];
}

const LOOSENED = { op: 'add', path: '/spec/strategy', value: { rollingUpdate: { maxUnavailable: 1 } } };

const patchIn = (command) => JSON.parse(/ -p '(.*)'$/.exec(command)[1]);

describe('dedicating nodes', () => {
  const WEB = { kind: 'Deployment', namespace: 'default', name: 'web' };
  const TOLERATION = { key: 'example.com/team', operator: 'Equal', value: 'web', effect: 'NoSchedule' };
  const ask = (objects, request = {}) => {
    const view = viewOf([node('other'), ...objects]);
    const nodes = view.nodes.filter(({ name }) => name !== 'other');
    return answer(
      dedicate(view, {
        nodes,
        workload: WEB,
        key: 'example.com/team',
        value: 'web',
        destination: { context: 'my prod' },
        ...request,
      }),
    );
  };

  it('gives the label, the toleration, the selector and the taint together', () => {
    const result = ask([node('a'), node('b'), workload('Deployment', 'web', { replicas: 2 })]);
    expect(result.labelCommand).toBe("kubectl '--context=my prod' label nodes a b example.com/team=web");
    expect(patchIn(result.patchCommand)).toEqual([
      { op: 'test', path: '/spec/template/spec/tolerations', value: null },
      { op: 'add', path: '/spec/template/spec/tolerations', value: [TOLERATION] },
      { op: 'test', path: '/spec/template/spec/nodeSelector', value: null },
      { op: 'add', path: '/spec/template/spec/nodeSelector', value: { 'example.com/team': 'web' } },
    ]);
    expect(result.edit.changes.map(formatChange)).toEqual(['example.com/team=web:NoSchedule']);
    expect(result).toMatchObject({ replicas: { wanted: 2, placed: 2 }, cautions: [] });
  });

  it('keeps the tolerations and the selector that the template has', () => {
    const spec = { tolerations: [{ key: 'x', operator: 'Exists' }], nodeSelector: { disk: 'ssd' } };
    const { patchCommand, replicas } = ask([node('a'), workload('Deployment', 'web', spec)]);
    expect(patchIn(patchCommand).map(({ path }) => path)).toEqual([
      '/spec/template/spec/tolerations/-',
      '/spec/template/spec/nodeSelector/example.com~1team',
      '/spec/template/spec/nodeSelector/example.com~1team',
    ]);
    expect(replicas).toEqual({ wanted: 1, placed: 0 });
  });

  it('gives no command for what is already so', () => {
    const labels = { 'example.com/team': 'web' };
    const web = workload('Deployment', 'web', { tolerations: [TOLERATION], nodeSelector: labels });
    expect(ask([node('a', { labels }), web])).toMatchObject({
      labelCommand: undefined,
      patchCommand: undefined,
    });
  });

  it('never gives two replicas the same room', () => {
    const web = workload('Deployment', 'web', { replicas: 3, requests: { cpu: '3' } });
    expect(ask([node('a'), node('b'), web]).replicas).toEqual({ wanted: 3, placed: 2 });
  });

  it('changes a strategy under which the rollout would stall on its surge pod', () => {
    const names = ['a', 'b', 'c'];
    const result = ask([...names.map((name) => node(name)), ...onePerNode('web', names)]);
    expect(patchIn(result.patchCommand).at(-1)).toEqual(LOOSENED);
    expect(result).toMatchObject({
      replicas: { wanted: 3, placed: 3 },
      cautions: [expect.stringContaining('surge pod')],
    });
  });

  it('says first that it replaces a taint with the same key', () => {
    const { cautions } = ask([
      node('a', { taints: ['example.com/team=db:NoSchedule'] }),
      workload('Deployment', 'web'),
    ]);
    expect(cautions[0]).toContain('replaces the taint example.com/team=db:NoSchedule on a');
  });

  it('counts on no node whose pool would put its own taint back', () => {
    const pooled = {
      taints: ['example.com/team=db:NoSchedule'],
      labels: { 'kubernetes.azure.com/agentpool': 'db' },
    };
    const { replicas, cautions } = ask([node('a', pooled), node('b', pooled), workload('Deployment', 'web')]);
    expect(replicas).toEqual({ wanted: 1, placed: 0 });
    expect(cautions[0]).toContain('only through the AKS API');
  });

  it('names the other taints and the pods that stay', () => {
    const objects = [
      node('a', { taints: ['gpu:NoSchedule'] }),
      pod('old', { node: 'a' }),
      workload('Deployment', 'web'),
    ];
    expect(ask(objects).cautions).toEqual([
      expect.stringContaining('gpu:NoSchedule'),
      expect.stringContaining('keep 1 pod'),
    ]);
  });

  it.each([
    ['an invalid key', { key: 'a b' }, /not valid/],
    ['a workload that does not exist', { workload: { ...WEB, name: 'none' } }, /default\/none/],
  ])('refuses %s', (_, request, message) => {
    expect(() => ask([node('a'), workload('Deployment', 'web')], request)).toThrow(message);
  });
});

describe('moving from master to control-plane', () => {
  const labels = { [CONTROL_PLANE]: '' };
  const tolerating = (name, ...keys) =>
    workload('Deployment', name, { tolerations: keys.map((key) => ({ key, operator: 'Exists' })) });
  const move = answer(
    controlPlaneMove(
      viewOf([
        node('old', { labels, taints: [`${MASTER}:NoSchedule`] }),
        node('both', { labels, taints: [`${MASTER}:NoSchedule`, `${CONTROL_PLANE}:NoSchedule`] }),
        node('open', { labels }),
        node('worker'),
        tolerating('legacy', MASTER),
        tolerating('ready', MASTER, CONTROL_PLANE),
        tolerating('anywhere', undefined),
        tolerating('plain'),
        pod('bare', { node: 'old', tolerations: [{ key: MASTER, effect: 'NoSchedule' }] }),
      ]),
      undefined,
    ),
  );

  it('gives the new taint only to nodes that have the old one', () => {
    expect(
      move.edits.map(({ nodes, changes }) => [nodes.map(({ name }) => name), changes.map(formatChange)]),
    ).toEqual([
      [['old'], [`${CONTROL_PLANE}:NoSchedule`, `${MASTER}:NoSchedule-`]],
      [['both'], [`${MASTER}:NoSchedule-`]],
    ]);
    expect(move.leftUntainted).toEqual(['open']);
  });

  it('changes a strategy that would stall the rollout of the new toleration', () => {
    const masters = ['a', 'b'].map((name) => node(name, { taints: [`${MASTER}:NoSchedule`] }));
    const dns = onePerNode('dns', ['a', 'b'], { tolerations: [{ key: MASTER, operator: 'Exists' }] });
    const [step] = answer(controlPlaneMove(viewOf([...masters, ...dns]), undefined)).workloads.items;
    expect(patchIn(step.command).at(-1)).toEqual(LOOSENED);
  });

  it('asks for a toleration only where the old one stands alone', () => {
    expect(
      move.workloads.items.map((step) => [
        step.workload.name,
        step.command && patchIn(step.command)[0].value,
      ]),
    ).toEqual([
      ['bare', undefined],
      ['legacy', { key: CONTROL_PLANE, operator: 'Exists', effect: 'NoSchedule' }],
    ]);
  });
});

describe('suggestions', () => {
  const { nodes } = viewOf([
    node('a', { taints: ['team=x:NoSchedule', 'team=x:NoExecute'], labels: { os: 'linux', zone: 'a' } }),
    node('b', { taints: ['team=y:NoSchedule'], labels: { os: 'linux' } }),
  ]);

  it('puts the keys in use before the well-known ones, and counts a node once', () => {
    expect(keySuggestions(nodes)[0]).toMatchObject({ key: 'team', nodes: 2, values: ['x', 'y'] });
    expect(keySuggestions(nodes).map(({ key }) => key)).toContain(CONTROL_PLANE);
  });

  it('leaves out labels that tell no nodes apart', () => {
    expect(labelSuggestions(nodes)).toEqual([{ label: 'zone=a', nodes: 1 }]);
  });
});
