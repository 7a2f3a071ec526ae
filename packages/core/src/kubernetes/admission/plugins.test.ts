import { describe, expect, it } from 'vitest';
import { pod, viewOf, workload } from '../../testing/index.ts';
import { admit } from './admit.ts';
import { QuotaLedger } from './quota-ledger.ts';

const WEB = { kind: 'Deployment', namespace: 'default', name: 'web' };
const TEAM = { key: 'team', operator: 'Exists', effect: 'NoSchedule' };
const object = (kind, spec, more) => ({
  kind,
  metadata: { name: 'rule', namespace: 'default' },
  spec,
  ...more,
});
const namespace = (annotations) => ({ kind: 'Namespace', metadata: { name: 'default', annotations } });
const sized = (resources) => ({ containers: [{ name: 'main', resources }] });

function admitted(spec, ...objects) {
  const view = viewOf([workload('Deployment', 'web', spec), ...objects]);
  return { view, ...admit(view, view.controller(WEB)) };
}

/** A stored ReplicaSet of `owner` with this template, and its pod. */
const running = (owner, template, spec) => [
  workload('ReplicaSet', `${owner}-1`, {
    ...template,
    metadata: { uid: 'rs', ownerReferences: [{ kind: 'Deployment', name: owner }] },
  }),
  pod(`${owner}-1-a`, { owner: `ReplicaSet/${owner}-1`, node: 'a', ...spec }),
];

describe('a LimitRange', () => {
  const range = (limits) => object('LimitRange', { limits: [{ type: 'Container', ...limits }] });

  it.each([
    ['its default request', {}, { default: { cpu: '2' }, defaultRequest: { cpu: '1' } }, 1000],
    ['its maximum, where it has no default', {}, { max: { cpu: '3' }, min: { cpu: '1' } }, 3000],
    [
      "nothing where the container's own limit stands in",
      { limits: { cpu: '2' } },
      { defaultRequest: { cpu: '1' } },
      2000,
    ],
  ])('gives %s', (_, resources, limits, cpu) => {
    const { pod: made, refusal } = admitted(sized(resources), range(limits));
    expect([made.spec.requests.cpu, refusal]).toEqual([cpu, undefined]);
  });

  it.each([
    [{ requests: { cpu: '900m' } }, { default: { cpu: '250m' } }, 'more than its limit of 250m'],
    [{ limits: { memory: '2Gi' } }, { max: { memory: '1Gi' } }, 'the maximum is 1Gi'],
    [{ requests: { cpu: '10m' } }, { min: { cpu: '50m' } }, 'the minimum is 50m'],
    [
      { requests: { cpu: '1' }, limits: { cpu: '3' } },
      { maxLimitRequestRatio: { cpu: '2' } },
      'at most 2 times',
    ],
    [{ requests: { cpu: '1' } }, { type: 'Pod', max: { cpu: '2' } }, 'the pod has no cpu limit'],
  ])('refuses %j under %j', (resources, limits, words) => {
    expect(admitted(sized(resources), range(limits)).refusal.message).toContain(words);
  });
});

describe('a ResourceQuota', () => {
  const requests = { cpu: '1', 'a.io/gpu': '1' };

  function room(spec, ...objects) {
    const { view, pod: made } = admitted({ requests }, object('ResourceQuota', spec), ...objects);
    const ledger = new QuotaLedger(view);
    let count = 0;
    while (count < 9 && !ledger.charge(made)) count++;
    return count;
  }

  it.each([
    [{ hard: { pods: '3' } }, 2],
    [{ hard: { 'requests.cpu': '2500m' } }, 1],
    [{ hard: { 'requests.a.io/gpu': '4' } }, 3],
    [{ hard: { pods: '3' }, scopes: ['BestEffort'] }, 9],
    [{ hard: { pods: '3' }, scopes: ['NotTerminating'] }, 2],
    [
      {
        hard: { pods: '3' },
        scopeSelector: { matchExpressions: [{ scopeName: 'PriorityClass', operator: 'Exists' }] },
      },
      9,
    ],
  ])('of %j has room for %i beside one pod', (spec, count) => {
    expect(room(spec, pod('other', { requests }), pod('far', { namespace: 'far', requests }))).toBe(count);
  });

  it('counts the pods that only its status shows, and takes back what a deleted pod held', () => {
    const quota = object('ResourceQuota', { hard: { pods: '5' } }, { status: { used: { pods: '5' } } });
    const { view, pod: made } = admitted({}, quota);
    const ledger = new QuotaLedger(view);
    expect(ledger.charge(made).message).toContain('pods: 5 of 5 used');
    ledger.release(made);
    expect(ledger.charge(made)).toBeUndefined();
  });

  it('refuses a container that leaves out what it counts', () => {
    const quota = object('ResourceQuota', { hard: { cpu: '9', 'limits.memory': '9Gi' } });
    expect(admitted({ requests }, quota).refusal.message).toContain('must set limits.memory (');
  });
});

describe("a namespace's annotations", () => {
  const defaults = { 'scheduler.alpha.kubernetes.io/defaultTolerations': JSON.stringify([TEAM]) };
  const whitelist = { 'scheduler.alpha.kubernetes.io/tolerationsWhitelist': JSON.stringify([TEAM]) };
  const shown = running('other', {}, { tolerations: [TEAM] });

  it('are in doubt until a pod shows their effect', () => {
    const { pod: made, unproven } = admitted({}, namespace(defaults));
    expect(made.spec.tolerations).not.toContainEqual(TEAM);
    expect(unproven.ifOn.pod.spec.tolerations).toContainEqual(TEAM);
    expect(admitted({}, namespace(defaults), ...shown)).toMatchObject({
      added: expect.arrayContaining([{ toleration: TEAM, by: 'PodTolerationRestriction' }]),
    });
  });

  it('refuse the tolerations that the API server adds, if the whitelist lacks them', () => {
    const { refusal } = admitted({}, namespace({ ...defaults, ...whitelist }), ...shown);
    expect(refusal.message).toMatch(/not-ready.*which Kubernetes adds/);
  });

  it.each(['openshift.io/node-selector', 'scheduler.alpha.kubernetes.io/node-selector'])('add %s', (key) => {
    const objects = [
      namespace({ [key]: 'tier=apps' }),
      ...running('other', {}, { nodeSelector: { tier: 'apps' } }),
    ];
    expect(admitted({}, ...objects).pod.spec.fields.nodeSelector).toEqual({ tier: 'apps' });
    expect(admitted({ nodeSelector: { tier: 'infra' } }, ...objects).refusal.message).toContain(
      'disagree on tier',
    );
  });
});

describe("a workload's own pods", () => {
  it('show the tolerations, selectors and sidecars that are injected', () => {
    const containers = [{ name: 'main' }, { name: 'proxy', resources: { requests: { cpu: '100m' } } }];
    const seen = { tolerations: [TEAM], nodeSelector: { pool: 'team' }, containers };
    const { spec } = admitted({ requests: { cpu: '1' } }, ...running('web', {}, seen)).pod;
    expect(spec).toMatchObject({ requests: { cpu: 1100 }, fields: { nodeSelector: { pool: 'team' } } });
    expect(spec.tolerations).toContainEqual(TEAM);
  });

  it('do not bring back what the template has dropped', () => {
    const old = { tolerations: [TEAM] };
    expect(admitted({}, ...running('web', old, old)).pod.spec.tolerations).not.toContainEqual(TEAM);
  });
});
