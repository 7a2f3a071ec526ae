import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { startCluster, waitFor, type TestCluster } from '@taintmap/test-cluster';
import { standInForKubelets } from '../../scripts/sandbox/kubelets.ts';
import { askTaintmap } from '../product.ts';
import type { Tally } from '../tally.ts';
import { PRIORITY_CLASS, randomCases, type RolloutCase } from './cases.ts';
import { hasRolledOut, pathOf, settled } from './observe.ts';

interface Answer {
  readonly namespace: string;
  readonly rollout: { readonly outcome: string; readonly detail: string };
}

const CONTROLLERS = ['deployment', 'replicaset', 'statefulset', 'daemonset', 'job', 'resourcequota'];
const PLUGINS = '--enable-admission-plugins=PodTolerationRestriction,PodNodeSelector';
const DUMPED = 'nodes,pods,namespaces,deploy,rs,sts,ds,jobs,priorityclasses,limitranges,resourcequotas';

async function fill(cluster: TestCluster, cases: readonly RolloutCase[]): Promise<void> {
  await cluster.create([PRIORITY_CLASS, ...cases.flatMap(({ surroundings }) => surroundings)]);
  const controllers = CONTROLLERS.map((name) => `${name}-controller`);
  await Promise.all([cluster.startScheduler(), cluster.startControllerManager({ controllers })]);
  await waitFor('the quotas to be counted', async () => {
    const { items } = await cluster.api.get<{ items: { status: { used?: object } }[] }>(
      '/api/v1/resourcequotas',
    );
    return items.every(({ status }) => status.used);
  });
  await cluster.create(cases.flatMap(({ former }) => former ?? []));
  await settled(cluster);
}

/** Odd seeds are checked against the live cluster, with dry runs. Even seeds are checked against kubectl's dump. */
async function predict(cluster: TestCluster, seed: number, cases: readonly RolloutCase[]): Promise<Answer[]> {
  const [release, dump] = [join(cluster.folder, 'release.json'), join(cluster.folder, 'cluster.json')];
  writeFileSync(release, JSON.stringify(cases.map(({ manifest }) => manifest)));
  const isLive = seed % 2 === 1;
  if (!isLive) writeFileSync(dump, await cluster.kubectl('get', DUMPED, '-A', '-o', 'json'));
  const source = isLive
    ? ['--kubeconfig', cluster.kubeconfig, '--context', cluster.context]
    : ['--base', dump];
  return (await askTaintmap<{ pods: Answer[] }>('explain', '-f', release, ...source)).pods;
}

/** As an apply does it: the template is replaced, and a `replicas` that is left out stays. */
async function deploy(cluster: TestCluster, { former, manifest }: RolloutCase): Promise<void> {
  if (!former) return cluster.create([manifest]);
  const body = Object.entries(manifest.spec as Record<string, unknown>)
    .filter(([field, value]) => (field === 'template' || field === 'replicas') && value !== undefined)
    .map(([field, value]) => ({ op: 'replace', path: `/spec/${field}`, value }));
  const headers = { 'content-type': 'application/json-patch+json' };
  const answer = await cluster.api.request('PATCH', pathOf(manifest), { body, headers });
  if (answer.status !== 200) throw new Error(answer.body.toString());
}

/** Holds the deploy check against where the real controllers, admission plugins and scheduler take each release. */
export async function compareRollouts(seed: number, count: number, tally: Tally): Promise<void> {
  const cases = randomCases(seed, count);
  const cluster = await startCluster({ apiServer: { flags: [PLUGINS] } });
  const stopKubelets = standInForKubelets(cluster.api);
  try {
    await fill(cluster, cases);
    const answers = await predict(cluster, seed, cases);
    for (const each of cases) await deploy(cluster, each);
    await settled(cluster);
    for (const { namespace, manifest } of cases) {
      const { outcome, detail } = answers.find((answer) => answer.namespace === namespace)?.rollout ?? {};
      const real = (await hasRolledOut(cluster, manifest)) ? 'completes' : 'does not complete';
      tally.count('rollouts');
      tally.count(`called ${outcome}, and ${real}`);
      if (outcome === 'unknown' || (outcome === 'completes') === (real === 'completes')) continue;
      const pods = (
        await cluster.kubectl('get', 'pods', '-n', namespace, '-o', 'wide', '--no-headers')
      ).split('\n');
      tally.disagree(seed, `${manifest.kind} in ${namespace}`, { ours: outcome, detail, real, pods });
    }
  } finally {
    await stopKubelets();
    await cluster.stop();
  }
}
