import { setTimeout } from 'node:timers/promises';
import type { TestCluster } from '@taintmap/test-cluster';
import type { Manifest } from './cases.ts';

interface Seen {
  readonly metadata: { readonly name: string; readonly namespace: string; readonly resourceVersion: string };
  readonly spec: {
    readonly replicas?: number;
    readonly parallelism?: number;
    readonly completions?: number;
    readonly updateStrategy?: {
      readonly type: string;
      readonly rollingUpdate?: { readonly partition?: number };
    };
  };
  readonly status: Readonly<Record<string, number | undefined>>;
}

/** Longer than the scheduler's longest backoff. */
const QUIET_SECONDS = 12;
const POLL_SECONDS = 2;
const POD_MAKERS = ['apps/v1/replicasets', 'apps/v1/statefulsets', 'apps/v1/daemonsets', 'batch/v1/jobs'];

async function list({ api }: TestCluster, path: string): Promise<Seen[]> {
  return (await api.get<{ items: Seen[] }>(path)).items;
}

export function pathOf({ apiVersion, kind, metadata }: Manifest): string {
  return `/apis/${apiVersion}/namespaces/${metadata.namespace}/${kind.toLowerCase()}s/${metadata.name}`;
}

/** A controller that met a quota backs off for minutes, unless its object changes. */
async function nudge(cluster: TestCluster): Promise<void> {
  const limited = new Set(
    (await list(cluster, '/api/v1/resourcequotas')).map(({ metadata }) => metadata.namespace),
  );
  const patch = { metadata: { annotations: { nudged: `${Date.now()}` } } };
  for (const maker of POD_MAKERS) {
    for (const { metadata } of await list(cluster, `/apis/${maker}`)) {
      const path = `/apis/${maker.replace('/v1/', `/v1/namespaces/${metadata.namespace}/`)}/${metadata.name}`;
      if (limited.has(metadata.namespace)) await cluster.api.patch(path, patch);
    }
  }
}

/** Resolves once no pod has changed for a while. */
export async function settled(cluster: TestCluster): Promise<void> {
  for (let last = '', quiet = 0; quiet < QUIET_SECONDS;) {
    await setTimeout(POLL_SECONDS * 1000);
    const pods = await list(cluster, '/api/v1/pods');
    const state = pods
      .map(
        ({ metadata, spec }) => `${metadata.name} ${'nodeName' in spec} ${'deletionTimestamp' in metadata}`,
      )
      .join();
    quiet = state === last ? quiet + POLL_SECONDS : 0;
    last = state;
    if (quiet === POLL_SECONDS) await nudge(cluster);
  }
}

/** Whether the workload has all its pods ready, and its controller has none left to replace. */
export async function hasRolledOut({ api }: TestCluster, manifest: Manifest): Promise<boolean> {
  const { spec, status } = await api.get<Seen>(pathOf(manifest));
  const { replicas = 1, parallelism = 1, completions = Infinity, updateStrategy } = spec;
  const { updatedReplicas = 0, readyReplicas = 0, desiredNumberScheduled: desired = 0 } = status;
  const isOnDelete = updateStrategy?.type === 'OnDelete';
  if (manifest.kind === 'Job') return status.ready === Math.min(parallelism, completions);
  if (manifest.kind === 'DaemonSet')
    return status.numberReady === desired && (isOnDelete || (status.updatedNumberScheduled ?? 0) === desired);
  const isUpdated =
    isOnDelete || updatedReplicas >= replicas - (updateStrategy?.rollingUpdate?.partition ?? 0);
  return isUpdated && readyReplicas === replicas && status.replicas === replicas;
}
