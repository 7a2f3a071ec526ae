import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { findBinaries, startCluster, type TestCluster } from '@taintmap/test-cluster';
import { standInForKubelets } from '../../scripts/sandbox/kubelets.ts';
import { hasRolledOut, pathOf, settled } from '../rollout/observe.ts';
import type { Tally } from '../tally.ts';
import { adviceFor } from './advice.ts';
import { randomCases, type FixCase } from './cases.ts';

const CONTROLLERS = ['deployment', 'replicaset', 'statefulset', 'daemonset', 'job', 'garbage-collector'];
const PLUGINS = '--enable-admission-plugins=PodTolerationRestriction';

/** The parts of a fix that only a whole rollout calls for. */
const PARTS = { strategy: /set max/i, resumption: /resume/i, deletion: /delete the|replace Job/i };

async function fill(cluster: TestCluster, cases: readonly FixCase[]): Promise<void> {
  await cluster.create(cases.flatMap(({ surroundings }) => surroundings));
  await cluster.create(cases.map(({ manifest }) => manifest));
  for (const { manifest, namespace } of cases)
    if (manifest.kind === 'CronJob')
      await cluster.kubectl('create', 'job', 'run', '--from=cronjob/app', '-n', namespace);
  const controllers = CONTROLLERS.map((name) => `${name}-controller`);
  await Promise.all([cluster.startScheduler(), cluster.startControllerManager({ controllers })]);
  await settled(cluster);
  for (const { manifest, later } of cases) if (later) await cluster.api.patch(pathOf(manifest), later);
  await settled(cluster);
}

/** As if they were pasted into a shell. Resolves to what went wrong, if anything did. */
async function paste(cluster: TestCluster, commands: readonly string[]): Promise<string | undefined> {
  const env = {
    PATH: `${findBinaries()}:${process.env.PATH}`,
    HOME: cluster.folder,
    KUBECONFIG: cluster.kubeconfig,
  };
  return promisify(execFile)('sh', ['-ec', commands.join('\n')], { env, cwd: cluster.folder }).then(
    () => undefined,
    String,
  );
}

async function isWhole(cluster: TestCluster, { manifest, namespace }: FixCase): Promise<boolean> {
  if (manifest.kind === 'CronJob')
    return hasRolledOut(cluster, { ...manifest, kind: 'Job', metadata: { name: 'run', namespace } });
  const { spec, status } = await cluster.api.get<{
    spec: { replicas?: number; paused?: boolean };
    status: { readyReplicas?: number };
  }>(pathOf(manifest));
  // Neither of these replaces a pod that runs.
  const onlyScales = manifest.kind === 'ReplicaSet' || spec.paused;
  return onlyScales ? status.readyReplicas === spec.replicas : hasRolledOut(cluster, manifest);
}

/** Runs the commands of best fixes and of guides as they are given, and sees where the real controllers take them. */
export async function compareFixes(seed: number, count: number, tally: Tally): Promise<void> {
  const cases = randomCases(seed, count);
  const cluster = await startCluster({ apiServer: { flags: [PLUGINS] } });
  const stopKubelets = standInForKubelets(cluster.api);
  try {
    await fill(cluster, cases);
    const all = await adviceFor(cluster, cases);
    const followed = [];
    for (const [index, each] of cases.entries()) {
      const advice = all[index];
      if (advice) followed.push({ each, advice, failure: await paste(cluster, advice.commands) });
    }
    await settled(cluster);
    for (const { each, advice, failure } of followed) {
      const { summary, commands, completes } = advice;
      const real = await isWhole(cluster, each);
      const said = completes === undefined ? 'uncertain' : `said to ${completes ? 'complete' : 'stall'}`;
      tally.count('workloads');
      tally.count(`${each.advice}: ${said}, and ${real ? 'completes' : 'stalls'}`);
      for (const [part, words] of Object.entries(PARTS))
        if (words.test(summary)) tally.count(`a fix with a ${part}`);
      if (failure === undefined && (completes ?? real) === real) continue;
      const pods = (await cluster.kubectl('get', 'pods', '-n', each.namespace, '-o', 'wide')).split('\n');
      tally.disagree(seed, `the ${each.advice} in ${each.namespace}`, {
        summary,
        commands,
        failure,
        said,
        pods,
        ...each,
      });
    }
  } finally {
    await stopKubelets();
    await cluster.stop();
  }
}
