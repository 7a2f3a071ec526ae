import { describe, expect, it } from 'vitest';
import { node, pod, workload } from '../../../testing/objects.ts';
import { explained, fixSummaries } from '../testing/explained.ts';
import { apartFrom, claimAt, MOUNTS_DATA, object, ZONE } from '../testing/objects.ts';

const reserved = node('db', { taints: ['pool=db:NoSchedule'], allocatable: { cpu: '64' } });
const toleration = { key: 'pool', operator: 'Equal', value: 'db', effect: 'NoSchedule' };
const labels = { app: 'app' };
const apart = { affinity: apartFrom(labels) };

const ownedBy = (kind, name, apiVersion = 'apps/v1') => ({
  ownerReferences: [{ apiVersion, kind, name, controller: true }],
});
const withOwn = (controller, fields) => ({ ...controller, spec: { ...controller.spec, ...fields } });
const revision = (number) => ({ annotations: { 'deployment.kubernetes.io/revision': `${number}` } });
const namespaceWith = (key, value) =>
  object('v1', 'Namespace', {
    name: 'default',
    annotations: { [`scheduler.alpha.kubernetes.io/${key}`]: value },
  });

/** A ReplicaSet of the Deployment `app`, with a pod for each entry of `nodes`. */
function replicaSet(number, nodes, spec) {
  const name = `app-${number}`;
  return [
    workload('ReplicaSet', name, {
      labels,
      metadata: { ...ownedBy('Deployment', 'app'), ...revision(number) },
      ...spec,
    }),
    ...nodes.map((each, index) =>
      pod(`${name}-${index}`, { node: each, labels, owner: `ReplicaSet/${name}`, ...spec }),
    ),
  ];
}

function deployment(nodes, spec = {}, own = {}) {
  const app = workload('Deployment', 'app', { replicas: nodes.length, ...spec });
  return [withOwn(app, own), ...replicaSet(1, nodes, spec)];
}

describe('a surge pod', () => {
  it('is given room by the fix that starts its rollout', () => {
    const objects = [node('a'), node('b'), reserved, ...deployment(['a', 'b', undefined], apart)];
    expect(explained(objects, 'deploy/app').fixes[0]).toMatchObject({
      summary: 'Tolerate pool=db:NoSchedule, and set maxUnavailable: 1.',
      rollout: { outcome: 'completes', replicas: 3, ready: 3, placed: 1 },
    });
  });

  it('is blamed on the strategy, even after a mere restart', () => {
    const names = ['a', 'b', 'c'];
    const app = workload('Deployment', 'app', { replicas: 3, metadata: revision(2), ...apart });
    const objects = [
      ...names.map((name) => node(name)),
      app,
      ...replicaSet(1, names, apart),
      ...replicaSet(2, [undefined], apart),
    ];
    const { summary, advice, fixes } = explained(objects, 'deploy/app');
    expect(summary).toContain('maxUnavailable 25% rounds down to 0');
    expect(advice.join()).not.toContain('4 replicas');
    expect(fixes).toMatchObject([
      { summary: 'Set maxUnavailable: 1.', nodesGained: [], rollout: { outcome: 'completes' } },
    ]);
  });
});

describe('the order of fixes', () => {
  const crowd = deployment(['a', ...Array.from({ length: 19 })], { requests: { cpu: '2100m' } });

  it('puts what makes the workload whole before a lower request that places a few', () => {
    const { fixes } = explained([node('a'), reserved, ...crowd], 'deploy/app');
    expect(
      fixes.map(({ summary, rollout }) => [summary.split(' ')[0], rollout.ready, rollout.placed]),
    ).toEqual([
      ['Tolerate', 20, 19],
      ['Lower', 1, 1],
      ['Remove', 20, 19],
    ]);
  });

  it('adds changes until every replica has a node', () => {
    const cordoned = ['a', 'b'].map((name) => node(name, { unschedulable: true }));
    const [fix] = explained(
      [...cordoned, reserved, ...deployment(Array.from({ length: 3 }), apart)],
      'deploy/app',
    ).fixes;
    expect(fix).toMatchObject({
      summary: 'Tolerate pool=db:NoSchedule, uncordon a, uncordon b, and set maxUnavailable: 1.',
      rollout: { outcome: 'completes', placed: 3 },
    });
  });

  it('has no lower request that a LimitRange refuses', () => {
    const spec = { limits: [{ type: 'Container', min: { cpu: '2' } }] };
    const range = object('v1', 'LimitRange', { name: 'floor', namespace: 'default' }, { spec });
    expect(explained([node('a'), range, ...crowd], 'deploy/app').fixes).toEqual([]);
  });
});

describe("a namespace's rules", () => {
  const automatic = ['not-ready', 'unreachable'].map((name) => ({
    key: `node.kubernetes.io/${name}`,
    operator: 'Exists',
  }));
  const whitelist = namespaceWith('tolerationsWhitelist', JSON.stringify(automatic));

  it('leave neither a toleration that they refuse, nor the opening of the pool in its place', () => {
    const message = 'pod tolerations conflict with its namespace whitelist';
    const status = { conditions: [{ type: 'ReplicaFailure', status: 'True', message }] };
    const proof = { ...workload('Deployment', 'other'), status };
    expect(explained([reserved, whitelist, proof, ...deployment([undefined])], 'deploy/app').fixes).toEqual(
      [],
    );
  });

  it('make a fix uncertain where their plugin may be off', () => {
    const [fix] = explained([reserved, whitelist, ...deployment([undefined])], 'deploy/app').fixes;
    expect(fix.rollout.outcome).toBe('unknown');
    expect(fix.costs[0]).toContain('If PodTolerationRestriction is on');
  });

  it('are named where they add the selector that no node matches', () => {
    const objects = [
      node('a'),
      namespaceWith('node-selector', 'tier=apps'),
      workload('StatefulSet', 'app'),
      pod('app-0', { owner: 'StatefulSet/app', nodeSelector: { tier: 'apps' } }),
    ];
    const { summary, fixes } = explained(objects, 'app-0');
    expect(summary).toContain('of namespace default has added tier=apps');
    expect(fixes).toEqual([]);
  });
});

describe('a pod that its controller would leave Pending', () => {
  const waiting = (kind, spec = {}) => [
    reserved,
    workload(kind, 'app', { replicas: 2, ...spec }),
    pod('app-0', { labels, owner: `${kind}/app` }),
  ];
  const deletion = 'kubectl delete pods --field-selector=spec.nodeName=,metadata.name=app-0 -n default';

  it.each(['StatefulSet', 'ReplicaSet'])('is deleted by the fix for a %s', (kind) => {
    expect(explained(waiting(kind), 'app-0').fixes[0]).toMatchObject({
      commands: [expect.stringContaining('kubectl patch'), deletion],
      rollout: { outcome: 'completes', placed: 2 },
    });
  });

  it('needs only its deletion once the template is mended', () => {
    expect(explained(waiting('StatefulSet', { tolerations: [toleration] }), 'app-0').fixes).toMatchObject([
      { summary: 'Delete the pod app-0.', commands: [deletion], patches: [], rollout: { ready: 2 } },
    ]);
  });

  it('is mended in a template that has moved on, and never made again by hand', () => {
    const nodeSelector = { disk: 'premuim' };
    const premium = { labels: { disk: 'premium' } };
    const objects = [
      node('a', premium),
      node('db', { ...premium, taints: ['pool=db:NoSchedule'] }),
      workload('StatefulSet', 'app', { replicas: 1, nodeSelector, tolerations: [toleration] }),
      pod('app-0', { labels, owner: 'StatefulSet/app', nodeSelector }),
    ];
    expect(explained(objects, 'app-0').fixes[0]).toMatchObject({
      commands: [expect.stringContaining('kubectl patch statefulset/app'), deletion],
      nodesGained: ['a', 'db'],
      rollout: { outcome: 'completes' },
    });
  });

  it('goes with its Job, under a CronJob', () => {
    const job = {
      ...workload('Job', 'app-1', { metadata: ownedBy('CronJob', 'app', 'batch/v1') }),
      apiVersion: 'batch/v1',
    };
    const cronJob = object(
      'batch/v1',
      'CronJob',
      { name: 'app', namespace: 'default' },
      { spec: { jobTemplate: { spec: job.spec } } },
    );
    const [fix] = explained(
      [reserved, cronJob, job, pod('app-1-x', { owner: 'Job/app-1' })],
      'app-1-x',
    ).fixes;
    expect(fix.commands.at(-1)).toBe(
      'kubectl delete job/app-1 -n default && kubectl create job app-1 --from=cronjob/app -n default',
    );
  });

  it('is replaced once its paused Deployment is resumed', () => {
    const answer = explained([reserved, ...deployment([undefined], {}, { paused: true })], 'deploy/app');
    expect(fixSummaries(answer)[0]).toBe('Tolerate pool=db:NoSchedule, and resume Deployment default/app.');
  });
});

it('leads with a volume that no node can reach, though the nodes are full too', () => {
  const full = [node('a', { labels: { [ZONE]: 'one' } }), pod('big', { node: 'a', requests: { cpu: '4' } })];
  const app = pod('app', { requests: { cpu: '1' }, volumes: MOUNTS_DATA });
  expect(explained([...full, ...claimAt(ZONE, 'two'), app], 'app').cause.title).toBe('Volume out of reach');
});
