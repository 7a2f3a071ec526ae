import type { View } from '../../cluster/view.ts';
import { admitManifest } from '../../kubernetes/admission/admit.ts';
import { ALL_KINDS } from '../../model/kinds.ts';
import { refKey } from '../../model/object.ts';
import { isController, isNode, isPod, type ClusterRecord, type Plain } from '../../model/records.ts';

/** A view in which some manifests stand in place of the objects that took their names. */
export interface StandIn {
  readonly view: View;
  readonly keys: ReadonlySet<string>;
}

export function* recordsIn(view: View): Iterable<ClusterRecord> {
  yield* view.nodes;
  yield* view.controllers.values();
  yield* view.pods();
  for (const kind of ALL_KINDS) yield* view.all(kind as Plain['kind']).values();
}

function isPlain(record: ClusterRecord): record is Plain {
  return !isController(record) && !isNode(record) && !isPod(record);
}

/** A cluster holds one object of a name, so each further manifest of that name is judged in a view of its own. */
export function* standIns(view: View): Iterable<StandIn> {
  const rounds: ClusterRecord[][] = [];
  for (const { origin } of recordsIn(view)) {
    if (!origin?.namesakes) continue;
    for (const [index, record] of origin.namesakes.entries())
      (rounds[index] ??= []).push(record as ClusterRecord);
  }
  for (const records of rounds) {
    const [nodes, pods] = [records.filter(isNode), records.filter(isPod)];
    const delta = {
      nodes: nodes.length > 0 ? nodes : undefined,
      controllers: records.filter(isController),
      objects: records.filter(isPlain),
      removePods: pods.flatMap(({ namespace, name }) => view.pod(namespace, name) ?? []),
      addPods: pods.map((pod) => admitManifest(view, pod)),
    };
    yield { view: view.with(delta), keys: new Set(records.map(refKey)) };
  }
}
