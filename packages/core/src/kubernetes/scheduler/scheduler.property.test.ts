import { expect, it } from 'vitest';
import { seededRandom } from '../../base/random.ts';
import { changedPod } from '../../model/layout.ts';
import { node, pod, viewOf } from '../../testing/objects.ts';
import { judge } from './judge.ts';
import { preemptionOf } from './preemption/preemption.ts';
import { compareCandidates } from './preemption/victims.ts';
import { rankNodes } from './ranking.ts';
import { Scheduler } from './scheduler.ts';
import { claim, HOST, storageClass, volume, ZONE } from './testing/objects.ts';

const APPS = ['a', 'b', 'c', 'd'];
const POD_NAME = 'statefulset.kubernetes.io/pod-name';

/** A few workloads whose rules refer to each other, on nodes that are too few for them. */
function randomCluster(random) {
  const pick = (items) => items[Math.floor(random() * items.length)];
  const maybe = (chance, make) => (random() < chance ? make() : undefined);
  const selector = () => ({
    matchLabels: random() < 0.1 ? { [POD_NAME]: `${pick(APPS)}-${pick([0, 1, 2])}` } : { app: pick(APPS) },
  });
  const term = () => ({ labelSelector: selector(), topologyKey: pick([HOST, HOST, ZONE]) });
  const rules = (chance) => ({
    requiredDuringSchedulingIgnoredDuringExecution: maybe(chance, () => [term()]),
    preferredDuringSchedulingIgnoredDuringExecution: maybe(0.3, () => [
      { weight: 50, podAffinityTerm: term() },
    ]),
  });
  const nodes = Array.from({ length: pick([3, 6, 9]) }, (_, index) => {
    const made = node(`n${index}`, {
      labels: { [ZONE]: maybe(0.9, () => pick(['1', '2', '3'])) },
      taints: maybe(0.3, () => [pick(['t:NoSchedule', 't:PreferNoSchedule'])]),
    });
    made.status.images = maybe(0.4, () => [{ names: ['app:1'], sizeBytes: 9e8 }]);
    return made;
  });
  const pods = APPS.flatMap((app) => {
    const spec = {
      owner: `StatefulSet/${app}`,
      priority: pick([0, 0, 5, 9]),
      requests: { cpu: pick(['500m', '1', '2']), memory: pick(['1Gi', '3Gi']) },
      ports: maybe(0.1, () => [{ hostPort: 80 }]),
      tolerations: maybe(0.4, () => [{ key: 't', operator: 'Exists' }]),
      nodeSelector: maybe(0.1, () => ({ [ZONE]: '1' })),
      affinity: { podAffinity: rules(0.15), podAntiAffinity: rules(0.3) },
      topologySpreadConstraints: maybe(0.4, () => [
        { ...term(), maxSkew: 1, whenUnsatisfiable: pick(['DoNotSchedule', 'ScheduleAnyway']) },
      ]),
    };
    const [isNumbered, mounts] = [random() < 0.5, random() < 0.25];
    return Array.from({ length: 8 }, (_, index) =>
      pod(`${app}-${index}`, {
        ...spec,
        labels: { app, ...(isNumbered && { [POD_NAME]: `${app}-${index}` }) },
        volumes: mounts ? [{ name: 'v', persistentVolumeClaim: { claimName: `c${index % 5}` } }] : undefined,
      }),
    );
  });
  const claims = [0, 1, 2, 3, 4].map((index) =>
    claim(`c${index}`, { accessModes: [index === 0 ? 'ReadWriteOncePod' : 'ReadWriteOnce'] }),
  );
  const others = [
    storageClass(pick(['csi', 'kubernetes.io/no-provisioner'])),
    ...['1', '2', '3'].map((zone) => volume(`v${zone}`, { zone })),
    { kind: 'Service', metadata: { name: 's' }, spec: { selector: selector().matchLabels } },
    { kind: 'PodDisruptionBudget', metadata: { name: 'b' }, spec: { selector: selector() } },
  ];
  return { pick, view: viewOf([...nodes, ...claims, ...others]), pods: viewOf(pods).pendingPods };
}

/** What may be decided, from filters and scores that are prepared afresh. */
function naiveDecisions(view, subject, allowed) {
  const judgement = judge(view, subject);
  const ranking = rankNodes(view, subject, judgement.feasibleNodes);
  if (ranking.length > 0)
    return ranking.filter(({ score }) => score === ranking[0].score).map((each) => `bound ${each.node}`);
  const { candidates } = preemptionOf(judgement, view.nodes, allowed);
  const best = candidates?.filter((each) => compareCandidates(each, candidates[0]) === 0);
  return (
    best?.map((each) => describe({ ...each, type: 'preempts', node: each.node.name })) ?? ['unschedulable']
  );
}

function describe({ type, node: name = [], victims = [] }) {
  return [type, name, victims.map((victim) => victim.name)].flat().join(' ');
}

it('decides as filters and scores that are prepared for each pod anew', () => {
  const seen = { bound: 0, preempts: 0, unschedulable: 0 };
  for (let seed = 0; seed < 150; seed++) {
    const random = seededRandom(seed);
    const { pick, view, pods } = randomCluster(random);
    const draft = view.draft();
    let allowed = 1;
    const disruptionsAllowed = () => allowed;
    const scheduler = new Scheduler(draft, random, { candidates: (nodes) => nodes, disruptionsAllowed });
    const waiting = [...pods];
    const remove = (gone) => {
      scheduler.remove(gone);
      waiting.push(...gone.map((each) => changedPod(each, { nodeName: undefined })));
    };
    for (let step = 0; step < 80 && waiting.length > 0; step++) {
      const [subject] = waiting.splice(random() < 0.7 ? 0 : Math.floor(random() * waiting.length), 1);
      const expected = naiveDecisions(draft, subject, disruptionsAllowed);
      const decision = scheduler.schedule(subject);
      expect(expected, `seed ${seed}, step ${step}`).toContain(describe(decision));
      seen[decision.type]++;
      if (decision.type !== 'bound') waiting.push(subject);
      if (decision.type === 'preempts' && random() < 0.7) remove(decision.victims);
      if (random() < 0.1 && draft.podCount > 0) remove([pick([...draft.pods()])]);
      if (random() < 0.1) allowed = pick([0, 1, 2]);
    }
  }
  expect(Math.min(...Object.values(seen))).toBeGreaterThan(300);
}, 60_000);
