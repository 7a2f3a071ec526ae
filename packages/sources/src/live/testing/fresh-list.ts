import { ALL_KINDS, apiVersionOf, isControllerKind, KINDS, project, refKey } from '@taintmap/core';

const WATCHED = ALL_KINDS.filter((kind) => kind !== 'Event');

export function pathOf(kind, version?) {
  const { group, resource } = KINDS[kind];
  return `/${group ? 'apis' : 'api'}/${apiVersionOf(kind, version)}/${resource}`;
}

function byRef(records) {
  // When a taint was first seen, and how it came, are the source's own notes, not the cluster's.
  return Object.fromEntries(
    records.map(({ taintsSeen: _, arrivals: _arrivals, ...record }) => [refKey(record), record]),
  );
}

/** What the cluster holds now, by the plainest way: one whole list in JSON for each kind. */
export async function freshList(cluster, kinds = WATCHED) {
  const lists = kinds.map(async (kind) => {
    for (const version of KINDS[kind].versions) {
      const { status, body } = await cluster.api.request('GET', pathOf(kind, version));
      if (status === 404) continue;
      const { items, apiVersion } = JSON.parse(body);
      return items.flatMap((item) => project(item, { kind, apiVersion }).record ?? []);
    }
    return [];
  });
  return byRef((await Promise.all(lists)).flat());
}

/** What a source holds, in the form of `freshList`. */
export function heldBy(source) {
  const view = source.view();
  const plain = WATCHED.filter((kind) => !isControllerKind(kind)).flatMap((kind) => [
    ...view.all(kind).values(),
  ]);
  return byRef([...view.nodes, ...view.pods(), ...view.controllers.values(), ...plain]);
}
