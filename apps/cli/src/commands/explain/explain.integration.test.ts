import { node, pod, workload } from '@taintmap/core/testing';
import { describe, expect, it } from 'vitest';
import { runCli } from '../../testing/built-cli.ts';

const objects = [
  node('db', { taints: ['pool=db:NoSchedule'] }),
  pod('web-0', { namespace: 'shop', owner: 'StatefulSet/web' }),
  pod('web-1', { namespace: 'shop', owner: 'StatefulSet/web' }),
  pod('web-0', {
    namespace: 'lab',
    metadata: { uid: 'other' },
    tolerations: [{ key: 'pool', operator: 'Exists' }],
  }),
  pod('store', { namespace: 'shop', node: 'db', tolerations: [{ key: 'pool', operator: 'Exists' }] }),
  workload('Deployment', 'next', { namespace: 'shop' }),
];

function explain(args, items = objects) {
  return runCli(['explain', '-f', '-', ...args], {
    input: JSON.stringify({ apiVersion: 'v1', kind: 'List', items }),
  });
}

async function podsOf(...args) {
  return JSON.parse((await explain([...args, '-o', 'json'])).stdout).pods;
}

describe('explain', () => {
  it('covers every Pending pod and every workload that has no pods, without the blockers', async () => {
    const pods = await podsOf();
    expect(pods.map(({ kind, namespace, name, state }) => `${kind} ${namespace}/${name} ${state}`)).toEqual([
      'Pod lab/web-0 schedulable',
      'Pod shop/web-0 unschedulable',
      'Pod shop/web-1 unschedulable',
      'Deployment shop/next unschedulable',
    ]);
    expect(pods.filter((each) => 'blocked' in each)).toEqual([]);
  });

  it('gives every field for a named pod', async () => {
    expect(await podsOf('web-0', '-n', 'shop')).toMatchObject([
      {
        summary: 'On db, the taint pool=db:NoSchedule is not tolerated.',
        feasibleNodes: [],
        predictedMessage: '0/1 nodes are available: 1 node(s) had untolerated taint(s).',
        blocked: [
          {
            nodes: ['db'],
            blockers: [
              { filter: 'TaintToleration', detail: 'The taint pool=db:NoSchedule is not tolerated.' },
            ],
          },
        ],
        fixes: [
          {
            nodesGained: ['db'],
            recreate: false,
            patches: [{ kind: 'Pod', namespace: 'shop', name: 'web-0' }],
          },
          {
            nodesGained: ['db'],
            patches: [{ kind: 'Node', name: 'db', jsonPatch: [{ op: 'test' }, { op: 'remove' }] }],
          },
        ],
        advice: [],
      },
    ]);
  });

  it('tells replicas once, as text', async () => {
    const { code, stdout } = await explain(['-n', 'shop']);
    expect(code).toBe(0);
    expect(stdout).toContain(
      'Pod shop/web-0 and 1 more of StatefulSet web: Unschedulable\n  On db, the taint pool=db:NoSchedule is not tolerated.\n  Fix: Tolerate pool=db:NoSchedule. Checked for one pod. Gains 1 node: db.\n',
    );
  });

  it.each([
    [['web-0'], 'web-0 is in several namespaces: lab/web-0 and shop/web-0.'],
    [['next'], 'Did you mean deployment/next -n shop?'],
    [['deploy/next', '-n', 'lab'], 'There is no deploy/next in namespace lab.'],
  ])('refuses %j', async (args, words) => {
    expect(await explain(args)).toMatchObject({
      code: 2,
      stdout: '',
      stderr: expect.stringContaining(words),
    });
  });

  it.each([
    [0, ['-n', 'lab'], objects],
    [1, ['-n', 'shop'], objects],
    [3, [], [workload('Deployment', 'next')]],
  ])('exits with %i under --check', async (code, args, items) => {
    expect((await explain(['--check', ...args], items)).code).toBe(code);
  });

  it('says that tolerations are at the wrong level, and what moving them would gain', async () => {
    const containers = [{ name: 'main', image: 'app:1', tolerations: [{ key: 'pool', value: 'db' }] }];
    const { stdout } = await explain(
      ['deploy/next'],
      [objects[0], workload('Deployment', 'next', { containers })],
    );
    expect(stdout).toContain(
      'the tolerations at spec.template.spec.containers[0].tolerations do nothing there.',
    );
    expect(stdout).toContain(
      'Move them to spec.template.spec.tolerations. Once they are moved, it would fit on db.',
    );
  });

  it("shows the scheduler's words as plain text where there are no nodes", async () => {
    const conditions = [{ type: 'PodScheduled', status: 'False', message: 'no room \u001B[2J\u009B' }];
    const items = [pod('app', { status: { conditions } })];
    for (const args of [[], ['app'], ['-o', 'json']])
      expect((await explain(args, items)).stdout).toContain(String.raw`no room \u001b[2J\u009b`);
  });
});
