import { setTimeout as sleep } from 'node:timers/promises';
import type { ApiClient, KubeObject } from '@taintmap/test-cluster';

const ROUND_MS = 2000;

interface PodList {
  readonly items: readonly (KubeObject & {
    readonly status: { readonly phase?: string; readonly containerStatuses?: readonly unknown[] };
  })[];
}

async function tend(api: ApiClient): Promise<void> {
  const { items } = await api.get<PodList>('/api/v1/pods?resourceVersion=0&fieldSelector=spec.nodeName!%3D');
  for (const { metadata, status } of items) {
    const path = `/api/v1/namespaces/${metadata?.namespace}/pods/${metadata?.name}`;
    if (metadata?.deletionTimestamp) await api.delete(path, 0);
    // A container that already has a status is the demo's image that cannot be pulled.
    else if (status.phase === 'Pending' && !status.containerStatuses) {
      const conditions = ['PodScheduled', 'Ready'].map((type) => ({ type, status: 'True' }));
      await api.patch(`${path}/status`, { status: { phase: 'Running', conditions } });
    }
  }
}

/** With no kubelet, a bound pod would never run and a deleted one would never go. Returns the way to stop. */
export function standInForKubelets(api: ApiClient): () => Promise<void> {
  const stopping = new AbortController();
  const rounds = (async (): Promise<void> => {
    while (!stopping.signal.aborted) {
      // A pod can go between the list and the write. The next round sees what is left.
      await tend(api).catch(() => undefined);
      await sleep(ROUND_MS, undefined, { signal: stopping.signal }).catch(() => undefined);
    }
  })();
  return () => {
    stopping.abort();
    return rounds;
  };
}
