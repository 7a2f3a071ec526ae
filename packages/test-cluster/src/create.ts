import { ApiError, type ApiClient, type KubeObject } from './client.ts';
import { installCustomKind } from './custom-kinds.ts';

export interface CreateOptions {
  /** Requests at a time. 16 unless given. */
  readonly concurrency?: number;
}

interface Resource {
  readonly name: string;
  readonly kind: string;
  readonly namespaced: boolean;
}

interface Endpoint {
  readonly collection: (namespace: string) => string;
  readonly namespaced: boolean;
  readonly hasStatus: boolean;
}

// An owner comes before what it owns, and a class before what names it. Kinds not listed go with the first.
const ORDER = [
  ['Cluster', 'NodePool', 'Deployment', 'StatefulSet', 'DaemonSet', 'CronJob', 'ReplicationController'],
  ['MachineDeployment', 'MachinePool', 'KubeadmControlPlane', 'NodeClaim', 'ReplicaSet', 'Job'],
  ['MachineSet', 'Node'],
  ['Machine', 'CSINode', 'Pod'],
  ['PersistentVolumeClaim'],
  ['PersistentVolume', 'Event'],
];

function rankOf({ kind = '' }: KubeObject): number {
  if (kind === 'Namespace' || kind === 'PriorityClass') return -1;
  return Math.max(
    0,
    ORDER.findIndex((kinds) => kinds.includes(kind)),
  );
}

function uidKey(kind: string | undefined, namespace: string | undefined, name: string | undefined): string {
  return `${kind}/${namespace ?? ''}/${name}`;
}

function ignoreExisting(error: unknown): undefined {
  if (error instanceof ApiError && error.status === 409) return undefined;
  throw error;
}

/** Puts objects into a cluster as a dump of it would show them, with no kubelet or controller to help. */
export class Creator {
  readonly #api: ApiClient;
  readonly #endpoints = new Map<string, Promise<Endpoint>>();
  readonly #namespaces = new Map<string, Promise<unknown>>();
  readonly #uids = new Map<string, string | undefined>();

  constructor(api: ApiClient) {
    this.#api = api;
  }

  async create(objects: readonly KubeObject[], { concurrency = 16 }: CreateOptions = {}): Promise<void> {
    for (let rank = -1; rank < ORDER.length; rank++) {
      const queue = objects.filter((object) => rankOf(object) === rank).values();
      const work = async (): Promise<void> => {
        for (const object of queue) await this.#createOne(object);
      };
      await Promise.all(Array.from({ length: concurrency }, work));
    }
  }

  async #discover(object: KubeObject): Promise<Endpoint> {
    const { apiVersion = 'v1', kind = '', metadata } = object;
    const root = apiVersion.includes('/') ? `/apis/${apiVersion}` : `/api/${apiVersion}`;
    const { status, body } = await this.#api.request('GET', root);
    const resources =
      status === 200 ? (JSON.parse(body.toString()) as { resources: Resource[] }).resources : [];
    const found = resources.find((resource) => resource.kind === kind && !resource.name.includes('/'));
    if (!found) {
      await installCustomKind(this.#api, { apiVersion, kind, namespaced: metadata?.namespace !== undefined });
      return this.#discover(object);
    }
    return {
      collection: (namespace) => `${root}${found.namespaced ? `/namespaces/${namespace}` : ''}/${found.name}`,
      namespaced: found.namespaced,
      hasStatus: resources.some(({ name }) => name === `${found.name}/status`),
    };
  }

  #endpoint(object: KubeObject): Promise<Endpoint> {
    const key = `${object.apiVersion}/${object.kind}`;
    const endpoint = this.#endpoints.get(key) ?? this.#discover(object);
    this.#endpoints.set(key, endpoint);
    return endpoint;
  }

  #namespace(name: string): Promise<unknown> {
    const made =
      this.#namespaces.get(name) ??
      this.#api.post('/api/v1/namespaces', { metadata: { name } }).catch(ignoreExisting);
    this.#namespaces.set(name, made);
    return made;
  }

  /** The API server gives out its own UIDs, so references by UID have to follow. */
  #withRealUids(object: KubeObject, namespace: string | undefined): KubeObject {
    const { uid: _, resourceVersion: _version, managedFields: _fields, ...metadata } = object.metadata ?? {};
    const ownerReferences = object.metadata?.ownerReferences?.map((owner) => ({
      ...owner,
      uid:
        this.#uids.get(uidKey(owner.kind, namespace, owner.name)) ??
        this.#uids.get(uidKey(owner.kind, undefined, owner.name)) ??
        (owner.uid || 'absent-owner'),
    }));
    const remapped: Record<string, unknown> = {
      ...object,
      metadata: { ...metadata, namespace, ownerReferences },
    };
    type Reference = { kind?: string; namespace?: string; name?: string; uid?: string };
    const follow = (kind: string | undefined, to: Reference): Reference => ({
      ...to,
      uid: this.#uids.get(uidKey(kind, to.namespace, to.name)) ?? to.uid,
    });
    const spec = object.spec as { claimRef?: Reference } | undefined;
    if (spec?.claimRef) remapped.spec = { ...spec, claimRef: follow('PersistentVolumeClaim', spec.claimRef) };
    const involved = object.involvedObject as Reference | undefined;
    if (involved) remapped.involvedObject = follow(involved.kind, involved);
    return remapped;
  }

  async #createOne(object: KubeObject): Promise<void> {
    const { kind, metadata = {} } = object;
    if (kind === 'Namespace') {
      const { name = '', labels, annotations } = metadata;
      await this.#namespace(name);
      await this.#api.patch(`/api/v1/namespaces/${name}`, { metadata: { labels, annotations } });
      return;
    }
    const endpoint = await this.#endpoint(object);
    const namespace = endpoint.namespaced ? (metadata.namespace ?? 'default') : undefined;
    if (namespace) await this.#namespace(namespace);
    const collection = endpoint.collection(namespace ?? '');
    const creation = this.#api.post(collection, this.#withRealUids(object, namespace));
    // The API server makes the system priority classes itself.
    const created = await (kind === 'PriorityClass' ? creation.catch(ignoreExisting) : creation);
    const { name, uid } = created?.metadata ?? {};
    this.#uids.set(uidKey(kind, namespace, name), uid);
    // A node keeps the status that it is created with. A pod's QoS class may not change.
    if (object.status && endpoint.hasStatus && kind !== 'Node')
      await this.#api.patch(`${collection}/${name}/status`, {
        status: { ...object.status, qosClass: undefined },
      });
    if (kind === 'Pod' && metadata.deletionTimestamp) await this.#api.delete(`${collection}/${name}`, 3600);
  }
}
