import type { KubeObject, TestCluster } from '@taintmap/test-cluster';

function base64(text: string): string {
  return Buffer.from(text).toString('base64');
}

function keyOf({ kind = '', metadata }: KubeObject): string {
  const resource = kind === 'Node' ? 'minions' : `${kind.toLowerCase()}s`;
  return base64(['/registry', resource, metadata?.namespace, metadata?.name].filter(Boolean).join('/'));
}

/**
 * Writes straight into etcd, which spares the API server's admission and leaves the cores to what is measured.
 * The API server decodes each object into its watch cache as it would any other, and serves every read from there.
 */
export async function store(
  { etcd }: TestCluster,
  objects: readonly KubeObject[],
  removed: readonly KubeObject[] = [],
): Promise<void> {
  const success = [
    ...removed.map((object) => ({ requestDeleteRange: { key: keyOf(object) } })),
    ...objects.map((object) => ({
      requestPut: { key: keyOf(object), value: base64(JSON.stringify(object)) },
    })),
  ];
  const response = await fetch(`${etcd}/v3/kv/txn`, { method: 'POST', body: JSON.stringify({ success }) });
  const answer = await response.text();
  if (!response.ok) throw new Error(`etcd refused a batch: ${answer}`);
}
