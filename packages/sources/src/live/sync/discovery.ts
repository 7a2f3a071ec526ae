import { isObject, KINDS, type Kind, type Projection } from '@taintmap/core';
import type { Client } from '../connection/client.ts';
import { hasStatus } from '../connection/failures.ts';
import { Collection } from './collection.ts';
import { ShortMemory } from './short-memory.ts';

type Raw = Readonly<Record<string, unknown>>;

/** Undefined where the API server cannot tell, as with an authorizer that is a webhook. */
type Rules = readonly Raw[] | undefined;

const RULES_REVIEWS = '/apis/authorization.k8s.io/v1/selfsubjectrulesreviews';

function objectsIn(value: unknown): Raw[] {
  return Array.isArray(value) ? value.filter(isObject) : [];
}

function covers(names: unknown, name: string): boolean {
  return Array.isArray(names) && (names.includes(name) || names.includes('*'));
}

function unlessRefused(error: unknown): undefined {
  if (hasStatus(error, 403, 404)) return undefined;
  throw error;
}

/** What a cluster serves and where this user may look, each found once for all kinds. */
export class Discovery {
  readonly client: Client;
  readonly #known: readonly string[];
  readonly #served: ShortMemory<ReadonlySet<unknown> | undefined>;
  readonly #namespaces: ShortMemory<readonly string[] | undefined>;
  readonly #rules: ShortMemory<Rules>;

  /** `named` is a namespace that the user asked about. */
  constructor(client: Client, named?: string) {
    const { recheck } = client.timing;
    this.client = client;
    this.#known = [...new Set([...client.target.knownNamespaces, ...(named ? [named] : [])])];
    this.#served = new ShortMemory(recheck / 2);
    this.#namespaces = new ShortMemory(recheck / 2);
    // There is a review for each namespace, so they are repeated less often.
    this.#rules = new ShortMemory(recheck * 5);
  }

  /** The versions worth asking for, best first. None for a custom kind whose group is not installed. */
  async versionsOf(kind: Kind): Promise<readonly string[]> {
    const { custom, group, versions } = KINDS[kind];
    if (!custom || group === '') return versions;
    const served = await this.#served.get('', () => this.#readServed());
    return versions.filter((version) => served?.has(`${group}/${version}`) ?? true);
  }

  /** The namespaces in which a list of the kind may be allowed. */
  async namespacesFor(kind: Kind): Promise<readonly string[]> {
    const { group, resource, only } = KINDS[kind];
    if (only) return [only.namespace];
    const all = await this.#namespaces.get('', () => this.#readNamespaces().catch(unlessRefused));
    if (!all) return this.#known;
    const rules = await Promise.all(all.map((name) => this.#rules.get(name, () => this.#readRules(name))));
    const allowsList = (rule: Raw): boolean =>
      covers(rule.verbs, 'list') && covers(rule.apiGroups, group) && covers(rule.resources, resource);
    return all.filter((_, index) => rules[index]?.some(allowsList) ?? true);
  }

  async #readServed(): Promise<ReadonlySet<unknown> | undefined> {
    const answer = await this.client.limiter.add(() => this.client.json('/apis')).catch(unlessRefused);
    if (!isObject(answer)) return undefined;
    const versions = objectsIn(answer.groups).flatMap((group) => objectsIn(group.versions));
    return new Set(versions.map((version) => version.groupVersion));
  }

  async #readNamespaces(): Promise<readonly string[]> {
    const names: string[] = [];
    const take = (projection: Projection): void => {
      if (projection.type === 'record') names.push(projection.record.name);
    };
    await new Collection(this.client, 'Namespace').list({ resourceVersion: '0' }, take, this.client.signal);
    return names;
  }

  async #readRules(namespace: string): Promise<Rules> {
    const body = {
      apiVersion: 'authorization.k8s.io/v1',
      kind: 'SelfSubjectRulesReview',
      spec: { namespace },
    };
    const review = await this.client.limiter
      .add(() => this.client.json(RULES_REVIEWS, { method: 'POST', body }))
      .catch(unlessRefused);
    const status = isObject(review) && isObject(review.status) ? review.status : undefined;
    return status && !status.incomplete ? objectsIn(status.resourceRules) : undefined;
  }
}
