import {
  ALL_KINDS,
  compareRefs,
  isControllerKind,
  printable,
  shownAmong,
  shownWorkloads,
  type Audience,
  type ClusterRecord,
  type ObjectRef,
  type View,
} from '@taintmap/core';
import type { Source } from '../../source.ts';
import { HEADER_FIELD, SNAPSHOT_VERSION } from './format.ts';
import { isInSnapshot, snapshotCoverage, withoutOthers, withOwnImages } from './shown-records.ts';
import { formatTime, toObject } from './to-object.ts';

const CHUNK_LENGTH = 256 * 1024;

/** Explanations read the events of Pending pods, and of workloads that could not make their pods. */
function objectsWithEvents(view: View): ObjectRef[] {
  const stalled = shownWorkloads(view).filter(
    ({ controller, podCount }) =>
      controller && controller.kind !== 'CronJob' && podCount < (controller.replicas ?? 0),
  );
  return [...shownAmong(view.audience, view.pendingPods), ...stalled];
}

function* recordsOf(view: View, events: readonly ClusterRecord[]): Iterable<readonly ClusterRecord[]> {
  yield view.nodes.map((node) => withOwnImages(view, node));
  yield [...view.controllers.values()];
  yield [...view.pods()];
  yield [...view.failedPods.values()].flat();
  for (const kind of ALL_KINDS) {
    if (kind === 'Event') yield events;
    else if (kind !== 'Node' && kind !== 'Pod' && !isControllerKind(kind)) yield [...view.all(kind).values()];
  }
}

function headerOf(view: View): object {
  const { number, from } = view.settings.version;
  return {
    version: SNAPSHOT_VERSION,
    time: formatTime(view.now),
    source: view.settings.source,
    poolLabels: view.settings.poolLabels,
    kubernetesVersion: from === 'default' ? undefined : number,
    coverage: Object.fromEntries(ALL_KINDS.map((kind) => [kind, snapshotCoverage(view, kind)])),
  };
}

/** JSON leaves C1 controls and the marks that reverse text as they are, and a snapshot may be shown in a terminal. */
function toJson(value: unknown): string {
  return printable(JSON.stringify(value));
}

function* pieces(view: View, events: readonly ClusterRecord[]): Iterable<string> {
  let text = `{"apiVersion":"v1","kind":"List","metadata":{},"${HEADER_FIELD}":${toJson(headerOf(view))},"items":[`;
  let separator = '\n';
  for (const records of recordsOf(view, events)) {
    for (const record of records.filter((each) => isInSnapshot(view, each)).toSorted(compareRefs)) {
      text += separator + toJson(withoutOthers(view, record, toObject(record)));
      separator = ',\n';
      if (text.length < CHUNK_LENGTH) continue;
      yield text;
      text = '';
    }
  }
  yield `${text}\n]}\n`;
}

/** A Kubernetes List in JSON, an object to a line, that `openFiles` reads back with the same answers. */
export async function writeSnapshot(
  source: Source,
  signal?: AbortSignal,
  audience: Audience = 'all',
): Promise<Iterable<string>> {
  const view = source.view().seenBy(audience);
  return pieces(view, await source.events(objectsWithEvents(view), signal));
}
