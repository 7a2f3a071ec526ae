import { isObject, UserError, type Taint } from '@taintmap/core';
import type { ClusterIdentity, FreshNode, NodeWriter, WriteResult } from '../source.ts';
import type { Client } from './connection/client.ts';
import { detailsOf, hasStatus, unreadableAnswer } from './connection/failures.ts';
import { READ_ONLY_REASON } from './edit-access.ts';

const NODES = '/api/v1/nodes';
const NAMESPACES = '/api/v1/namespaces';
const REVIEW_VERSIONS = ['v1', 'v1beta1'];

function at(value: unknown, ...path: readonly string[]): unknown {
  return path.reduce((inner, name) => (isObject(inner) ? inner[name] : undefined), value);
}

function textAt(value: unknown, ...path: readonly string[]): string | undefined {
  const found = at(value, ...path);
  return typeof found === 'string' && found !== '' ? found : undefined;
}

function ifForbidden(instead: () => unknown): (error: unknown) => unknown {
  return (error) => {
    if (!hasStatus(error, 403)) throw error;
    return instead();
  };
}

function refusalOf(error: unknown): WriteResult | undefined {
  const { status = 0, said = '' } = detailsOf(error);
  if (status === 409) return { type: 'conflict' };
  // A webhook chooses the status of its own refusal, and one that cannot be reached gives 500.
  if (said.includes('webhook')) return { type: 'refused', message: said };
  if (status === 404) return { type: 'gone' };
  const isRefusal = status >= 400 && status < 500 && ![401, 408, 429].includes(status);
  return isRefusal ? { type: 'refused', message: said } : undefined;
}

export class LiveNodeWriter implements NodeWriter {
  readonly #client: Client;
  readonly #readOnly: boolean;

  constructor(client: Client, readOnly: boolean) {
    this.#client = client;
    this.#readOnly = readOnly;
  }

  async identity(): Promise<ClusterIdentity> {
    const [id, user] = await Promise.all([this.#clusterId(), this.#username()]);
    return { id, context: this.#client.target.context, user };
  }

  async #get(collection: string, name: string, signal?: AbortSignal): Promise<unknown> {
    try {
      return await this.#client.json(`${collection}/${encodeURIComponent(name)}`, { signal });
    } catch (error) {
      if (hasStatus(error, 404)) return undefined;
      throw error;
    }
  }

  /** As `#get`, for a role that allows only list. */
  async #listOne(collection: string, name: string, signal?: AbortSignal): Promise<unknown> {
    const query = new URLSearchParams({ fieldSelector: `metadata.name=${name}` });
    const items = at(await this.#client.json(`${collection}?${query.toString()}`, { signal }), 'items');
    return Array.isArray(items) ? items[0] : undefined;
  }

  async #clusterId(): Promise<string> {
    const namespace = await this.#listOne(NAMESPACES, 'kube-system')
      .catch(ifForbidden(() => this.#get(NAMESPACES, 'kube-system')))
      // Only then: after a passing failure, the fallback would file an edit under another cluster.
      .catch(ifForbidden(() => undefined));
    return textAt(namespace, 'metadata', 'uid') ?? this.#client.target.server;
  }

  async #username(): Promise<string> {
    for (const version of REVIEW_VERSIONS) {
      const apiVersion = `authentication.k8s.io/${version}`;
      const call = { method: 'POST', body: { apiVersion, kind: 'SelfSubjectReview' } } as const;
      const review = await this.#client
        .json(`/apis/${apiVersion}/selfsubjectreviews`, call)
        .catch(() => undefined);
      const username = textAt(review, 'status', 'userInfo', 'username');
      if (username) return username;
    }
    return 'unknown';
  }

  #freshNode(node: unknown): FreshNode {
    const [name, uid, resourceVersion] = ['name', 'uid', 'resourceVersion'].map((field) =>
      textAt(node, 'metadata', field),
    );
    // Without a version, a patch would have no precondition.
    if (!name || !uid || !resourceVersion) throw unreadableAnswer(this.#client.target, 'it is not a node');
    const taints = at(node, 'spec', 'taints');
    return {
      name,
      uid,
      resourceVersion,
      taints: Array.isArray(taints) ? (taints as Taint[]) : [],
      unschedulable: at(node, 'spec', 'unschedulable') === true,
    };
  }

  async read(name: string, signal?: AbortSignal): Promise<FreshNode | undefined> {
    const node = await this.#get(NODES, name, signal).catch(
      ifForbidden(() => this.#listOne(NODES, name, signal)),
    );
    return node === undefined ? undefined : this.#freshNode(node);
  }

  async write(
    { name, uid, resourceVersion }: FreshNode,
    { taints, unschedulable }: Pick<FreshNode, 'taints' | 'unschedulable'>,
    { dryRun = false }: { readonly dryRun?: boolean } = {},
  ): Promise<WriteResult> {
    if (this.#readOnly)
      throw new UserError('read-only', READ_ONLY_REASON, 'Start it without that flag to edit.');
    const path = `${NODES}/${encodeURIComponent(name)}?fieldManager=taintmap${dryRun ? '&dryRun=All' : ''}`;
    const body = {
      metadata: { uid, resourceVersion },
      spec: { taints: taints.length > 0 ? taints : null, unschedulable: unschedulable || null },
    };
    try {
      return {
        type: 'written',
        node: this.#freshNode(await this.#client.json(path, { method: 'PATCH', body })),
      };
    } catch (error) {
      const refusal = refusalOf(error);
      if (!refusal) throw error;
      return refusal;
    }
  }
}
