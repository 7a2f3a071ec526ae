import { memoize } from '../../base/memoize.ts';
import { loadOf } from '../../cluster/node-load.ts';
import { layersOf } from '../../cluster/overlay.ts';
import type { View } from '../../cluster/view.ts';
import { refKey } from '../../model/object.ts';
import type { Resources } from '../../model/quantity.ts';
import type { Node, Pod } from '../../model/records.ts';
import { admit } from '../admission/admit.ts';
import { daemonPlacement } from './daemon-placement.ts';
import { isDaemonPod } from './successor.ts';

const daemonSetsAmong = memoize((controllers: View['controllers']) =>
  [...controllers.values()].filter(({ kind }) => kind === 'DaemonSet'),
);

function admitDaemonSets(view: View): ReadonlyMap<string, Pod> {
  const daemonSets = layersOf(view.controllers).flatMap(daemonSetsAmong);
  return new Map(daemonSets.map((controller) => [refKey(controller), admit(view, controller).pod]));
}

/** The pod that each DaemonSet makes, by its `refKey`. */
export function daemonTemplates(view: View): ReadonlyMap<string, Pod> {
  return view.memo(admitDaemonSets);
}

/** What DaemonSets take of a new node, pod slots included. Where none was read, their pods on `like` stand in. */
export function daemonOverhead(view: View, node: Node, like: string | undefined): Resources {
  const templates = [...daemonTemplates(view).values()];
  const { requests, pods } = loadOf(
    templates.length > 0
      ? templates.filter((template) => daemonPlacement(template, node) === 'runs')
      : view.podsOn(like ?? '').filter(isDaemonPod),
  );
  return { ...requests, pods };
}
