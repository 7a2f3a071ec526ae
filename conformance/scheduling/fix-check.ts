import { setTimeout } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import type { TestCluster } from '@taintmap/test-cluster';
import type { ApiPod, Oracle } from './oracle.ts';

interface Patch {
  readonly kind: string;
  readonly namespace?: string;
  readonly name: string;
  readonly jsonPatch: readonly { readonly path: string; readonly from?: string }[];
}

export interface Fix {
  readonly summary: string;
  readonly nodesGained: readonly string[];
  readonly recreate: boolean;
  readonly patches: readonly Patch[];
}

type Template = Pick<ApiPod, 'metadata' | 'spec'>;

/** The API server has folded these into a pod's selectors already, and refuses a new pod that has both. */
function asNewPod({ metadata, spec }: Template): Template {
  const fresh: unknown = JSON.parse(JSON.stringify(spec), (key, value: unknown) =>
    /^(mis)?matchLabelKeys$/.test(key) ? undefined : value,
  );
  return { metadata, spec: fresh as ApiPod['spec'] };
}

/** Applies fixes with the real API server's JSON Patch, and asks the real scheduler about the result. */
export class FixCheck {
  readonly #cluster: TestCluster;
  readonly #oracle: Oracle;
  #serial = 0;

  constructor(cluster: TestCluster, oracle: Oracle) {
    this.#cluster = cluster;
    this.#oracle = oracle;
  }

  async #patch<T>(path: string, operations: object): Promise<T> {
    const options = { body: operations, headers: { 'content-type': 'application/json-patch+json' } };
    const { status, body } = await this.#cluster.api.request('PATCH', path, options);
    if (status !== 200) throw new Error(`The API refused the patch to ${path}: ${body.toString()}`);
    return JSON.parse(body.toString()) as T;
  }

  /** What a pod would be with the patch. Nothing is changed. */
  async #patchedPod(
    pod: ApiPod,
    { kind, namespace, name, jsonPatch }: Patch,
    recreate: boolean,
  ): Promise<Template> {
    if (kind !== 'Pod') {
      const path = `/apis/apps/v1/namespaces/${namespace}/${kind.toLowerCase()}s/${name}?dryRun=All`;
      return (await this.#patch<{ spec: { template: Template } }>(path, jsonPatch)).spec.template;
    }
    const collection = `/api/v1/namespaces/${namespace}`;
    if (!recreate)
      return asNewPod(await this.#patch<ApiPod>(`${collection}/pods/${name}?dryRun=All`, jsonPatch));
    // A PodTemplate holds a pod whose every field may be patched.
    const holder = `copy-${++this.#serial}`;
    const template = asNewPod({ metadata: pod.metadata, spec: pod.spec });
    await this.#cluster.api.post(`${collection}/podtemplates`, {
      metadata: { name: holder },
      template: { metadata: { labels: pod.metadata.labels }, spec: template.spec },
    });
    const operations = jsonPatch.map((each) => ({
      ...each,
      path: `/template${each.path}`,
      from: each.from && `/template${each.from}`,
    }));
    return (await this.#patch<{ template: Template }>(`${collection}/podtemplates/${holder}`, operations))
      .template;
  }

  /** The nodes that the scheduler finds with the fix in place. Nodes are put back afterwards. */
  async nodesWith(pod: ApiPod, fix: Fix, promised: readonly string[]): Promise<readonly string[]> {
    const { api } = this.#cluster;
    const restores: (() => Promise<unknown>)[] = [];
    try {
      let subject = asNewPod(pod);
      for (const patch of fix.patches) {
        if (patch.kind !== 'Node') {
          subject = await this.#patchedPod(pod, patch, fix.recreate);
          continue;
        }
        const path = `/api/v1/nodes/${patch.name}`;
        const { spec } = await api.get<{ spec: object }>(path);
        restores.unshift(() => this.#patch(path, [{ op: 'replace', path: '/spec', value: spec }]));
        await this.#patch(path, patch.jsonPatch);
      }
      const found = await this.#probe(pod, subject);
      if (isDeepStrictEqual(found, promised)) return found;
      // The scheduler hears of nodes and pods by separate watches, so it may have been a step behind.
      await setTimeout(2000);
      return await this.#probe(pod, subject);
    } finally {
      for (const restore of restores) await restore();
    }
  }

  async #probe(pod: ApiPod, { metadata, spec }: Template): Promise<readonly string[]> {
    const identity = {
      namespace: pod.metadata.namespace,
      name: `probe-${++this.#serial}`,
      labels: metadata.labels,
    };
    return (await this.#oracle.probe({ metadata: identity, spec })).feasibleNodes;
  }
}
