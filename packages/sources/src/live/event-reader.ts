import { refKey, subjectKeyOf, type ObjectRef, type Plain, type Projection } from '@taintmap/core';
import type { Client } from './connection/client.ts';
import { Collection } from './sync/collection.ts';
import { withDeadline } from './sync/retry.ts';
import { ShortMemory } from './sync/short-memory.ts';

type Events = readonly Plain<'Event'>[];

/**
 * Events are not in the watch cache, so each object costs etcd a scan of its namespace's events. For more objects
 * than this, each namespace is scanned once.
 */
const MOST_OBJECTS = 50;
const AT_A_TIME = 3;

function escaped(value: string): string {
  return value.replaceAll(/[\\,=]/g, String.raw`\$&`);
}

interface Query {
  readonly namespace: string;
  readonly fieldSelector: string;
}

function queryAbout({ kind, namespace, name }: ObjectRef): Query {
  return {
    namespace,
    fieldSelector: `involvedObject.kind=${escaped(kind)},involvedObject.name=${escaped(name)}`,
  };
}

/** A pod may replace a victim of preemption, whose event is filed under another name. */
function preemptionsNear({ namespace }: ObjectRef): Query {
  return { namespace, fieldSelector: 'reason=Preempted' };
}

function queriesFor(objects: readonly ObjectRef[]): Query[] {
  if (objects.length > MOST_OBJECTS)
    return objects.map(({ namespace }) => ({ namespace, fieldSelector: '' }));
  return [...objects.map(queryAbout), ...objects.filter(({ kind }) => kind === 'Pod').map(preemptionsNear)];
}

export class EventReader {
  readonly #client: Client;
  readonly #recent: ShortMemory<Events>;

  constructor(client: Client) {
    this.#client = client;
    this.#recent = new ShortMemory(client.timing.eventCache);
  }

  async read(objects: readonly ObjectRef[], signal?: AbortSignal): Promise<Events> {
    const queries = queriesFor(objects);
    const wanted = [...new Map(queries.map((query) => [`${query.namespace} ${query.fieldSelector}`, query]))];
    const found: Events[] = [];
    const queue = wanted.entries();
    const deadline = Date.now() + this.#client.timing.events;
    const work = async (): Promise<void> => {
      for (const [index, [key, query]] of queue) {
        if (signal?.aborted || Date.now() > deadline) return;
        found[index] = await this.#recent.get(key, () => this.#fetch(query));
      }
    };
    await Promise.all(Array.from({ length: AT_A_TIME }, work));
    const asked = new Set(objects.map(refKey));
    const events = found
      .flat()
      .filter((event) => event.reason === 'Preempted' || asked.has(subjectKeyOf(event)));
    return [...new Map(events.map((event) => [refKey(event), event])).values()];
  }

  /** One pass over all events costs etcd no more than a search for one reason would. */
  async readAll(take: (event: Plain<'Event'>) => void): Promise<void> {
    const item = (projection: Projection): void => {
      if (projection.type === 'record') take(projection.record as Plain<'Event'>);
    };
    await withDeadline(this.#client.signal, this.#client.timing.request, (signal) =>
      new Collection(this.#client, 'Event', undefined).list({}, item, signal),
    );
  }

  async #fetch({ namespace, fieldSelector }: Query): Promise<Events> {
    const events: Plain<'Event'>[] = [];
    const take = (projection: Projection): void => {
      if (projection.type === 'record') events.push(projection.record as Plain<'Event'>);
    };
    // The events of an object that has no namespace are filed under `default`.
    const collection = new Collection(this.#client, 'Event', undefined, namespace || 'default');
    await withDeadline(this.#client.signal, this.#client.timing.events, (signal) =>
      collection.list({ fieldSelector }, take, signal).catch(() => {}),
    );
    return events;
  }
}
