import { isDeepStrictEqual } from 'node:util';
import { qualifiedName, specFieldsOf } from '@taintmap/core';
import { judge, rankNodes } from '@taintmap/core/scheduler';
import { startCluster, waitFor, type TestCluster } from '@taintmap/test-cluster';
import { randomFreeStorage } from '../generator/free-storage.ts';
import { randomPreferringCluster } from '../generator/preferences.ts';
import { readView } from '../read-view.ts';
import type { ApiPod } from '../scheduling/oracle.ts';
import type { Tally } from '../tally.ts';

/** By `PLUGIN on NODE`. Zeros are left out. */
type Scores = Record<string, number>;

interface Attempt {
  readonly id: string;
  readonly scores: Scores;
}

interface Setup {
  readonly objects: readonly object[];
  readonly flags?: readonly string[];
  readonly profiles?: readonly object[];
  /** One plugin of a later release, whose score the flags turn on. No other is then compared. */
  readonly later?: { readonly plugin: string; readonly version: string };
}

const LINE =
  /"(Attempting to schedule pod|Plugin scored node for pod)".*? pod="(.*?)"(?: plugin="(.*?)" node="(.*?)" score=(\d+))?/g;

/** In the scheduler's order. */
function attemptsIn(log: string, only?: string): Attempt[] {
  const attempts: Attempt[] = [];
  for (const [, , id = '', plugin, node, score] of log.matchAll(LINE)) {
    if (plugin === undefined) attempts.push({ id, scores: {} });
    else if (score !== '0' && plugin === (only ?? plugin))
      Object.assign(attempts.at(-1)?.scores ?? {}, { [`${plugin} on ${node}`]: Number(score) });
  }
  return attempts;
}

/** Lets the real scheduler place every pod that it can. */
async function scheduleAll(cluster: TestCluster, { flags = [], profiles }: Setup): Promise<void> {
  await cluster.startScheduler({
    flags: ['--vmodule=schedule_one=10', ...flags],
    config: { podInitialBackoffSeconds: 600, podMaxBackoffSeconds: 600, profiles },
  });
  await waitFor('the scheduler to try every pod', async () => {
    const { items } = await cluster.api.get<{ items: ApiPod[] }>('/api/v1/pods?fieldSelector=spec.nodeName=');
    return items.every(({ status }) => status?.conditions?.some(({ type }) => type === 'PodScheduled'));
  });
  await cluster.stopScheduler();
}

function differing(scores: Scores, other: Scores): Scores {
  return Object.fromEntries(Object.entries(scores).filter(([key, score]) => other[key] !== score));
}

/** Holds every plugin's score on every node against the real scheduler's log, as it fills one random cluster. */
async function compare(seed: number, pods: number, setup: Setup, tally: Tally): Promise<void> {
  const only = setup.later?.plugin;
  const cluster = await startCluster();
  try {
    await cluster.create(setup.objects);
    const before = await readView(cluster, setup.later?.version);
    await scheduleAll(cluster, setup);
    const after = new Map([...(await readView(cluster)).pods()].map((pod) => [qualifiedName(pod), pod]));
    const waiting = new Map(before.pendingPods.map((pod) => [qualifiedName(pod), pod]));
    const attempts = attemptsIn(cluster.log('kube-scheduler'), only);
    const draft = before.draft();
    // A pod that found no node is tried again only once all the others have had their turn.
    for (const [index, { id, scores: real }] of attempts.slice(0, pods).entries()) {
      const [pod, bound] = [waiting.get(id), after.get(id)];
      if (!pod || !bound?.nodeName || attempts.findLastIndex((each) => each.id === id) > index) continue;
      const ranking = rankNodes(draft, pod, judge(draft, pod).feasibleNodes);
      draft.apply({ removePods: [pod], addPods: [bound] });
      if (ranking.length < 2 && Object.keys(real).length === 0) continue;
      const ours: Scores = {};
      for (const { node, plugins } of ranking)
        for (const [plugin, score] of Object.entries(plugins))
          if (score > 0 && plugin === (only ?? plugin)) ours[`${plugin} on ${node}`] = score;
      tally.count('pods');
      for (const plugin of new Set(Object.keys(real).map((key) => key.replace(/ on .*/, ''))))
        tally.count(plugin);
      const isBest = ranking.find(({ node }) => node === bound.nodeName)?.score === ranking[0]?.score;
      if ((isBest || only) && isDeepStrictEqual(ours, real)) continue;
      const facts = { ours: differing(ours, real), real: differing(real, ours), chosen: bound.nodeName };
      tally.disagree(seed, id, { ...facts, labels: pod.labels, owner: pod.owner, spec: specFieldsOf(pod) });
    }
  } finally {
    await cluster.stop();
  }
}

export function compareScoring(seed: number, pods: number, tally: Tally): Promise<void> {
  return compare(seed, pods, { objects: randomPreferringCluster(seed, pods) }, tally);
}

/** The score for free storage is on by default from 1.37, and behind a gate from 1.33. */
export function compareStorageScores(seed: number, pods: number, tally: Tally): Promise<void> {
  // No volume controller runs, so pods are bound without their volumes, and each meets the same storage.
  const off = { disabled: [{ name: 'VolumeBinding' }] };
  const setup = {
    objects: randomFreeStorage(seed, pods),
    flags: ['--feature-gates=StorageCapacityScoring=true'],
    profiles: [{ schedulerName: 'default-scheduler', plugins: { reserve: off, preBind: off } }],
    later: { plugin: 'VolumeBinding', version: '1.37.0' },
  };
  return compare(seed, pods, setup, tally);
}
