import type { ApiClient } from './client.ts';
import { waitFor } from './wait-for.ts';

export interface CustomKind {
  /** Such as `karpenter.sh/v1`. */
  readonly apiVersion: string;
  readonly kind: string;
  readonly namespaced: boolean;
  /** The kind in lower case with an `s`, or `es` after an `s`, unless given. */
  readonly plural?: string;
  /** The OpenAPI schema of its `spec`. */
  readonly spec?: object;
}

/** Installs a definition that accepts any fields, unless a schema is given. It has no status subresource, so a create writes the status. */
export async function installCustomKind(api: ApiClient, custom: CustomKind): Promise<void> {
  const {
    apiVersion,
    kind,
    namespaced,
    plural = kind.toLowerCase() + (kind.endsWith('s') ? 'es' : 's'),
  } = custom;
  const [group, version] = apiVersion.split('/');
  const schema = {
    openAPIV3Schema: {
      type: 'object',
      'x-kubernetes-preserve-unknown-fields': true,
      properties: { spec: custom.spec },
    },
  };
  await api.post('/apis/apiextensions.k8s.io/v1/customresourcedefinitions', {
    // Groups under k8s.io are refused without this annotation.
    metadata: {
      name: `${plural}.${group}`,
      annotations: { 'api-approved.kubernetes.io': 'unapproved, a test' },
    },
    spec: {
      group,
      scope: namespaced ? 'Namespaced' : 'Cluster',
      names: { kind, plural },
      versions: [{ name: version, served: true, storage: true, schema }],
    },
  });
  await waitFor(`${kind} to be served`, async () => {
    const [listed, discovered] = await Promise.all([
      api.request('GET', `/apis/${apiVersion}/${plural}`),
      api.request('GET', `/apis/${apiVersion}`),
    ]);
    return listed.status === 200 && discovered.body.includes(`"${plural}"`);
  });
}
