import { memoize } from '../../base/memoize.ts';
import { isShown } from '../../cluster/audience.ts';
import { podSpecPath } from '../../cluster/projection/project-controller.ts';
import type { View } from '../../cluster/view.ts';
import { nestedAt } from '../../model/field-path.ts';
import { ownerIn, type Defect } from '../../model/object.ts';
import { isController, isPod, type ClusterRecord } from '../../model/records.ts';
import { defectsOf, formatPath } from './defects/index.ts';
import { atLine, type Hit, type Hits, type Wording } from './rule.ts';
import { culprits } from './wording.ts';

export interface DefectHit extends Hit {
  readonly defect: Defect;
}

/** Everything that has tolerations of its own, and one pod of each owner whose template was not read. */
export function* toleratingObjects(view: View): Iterable<ClusterRecord> {
  for (const controller of view.controllers.values()) {
    const { owner, namespace } = controller;
    if (!isShown(view.audience, controller)) continue;
    if (!owner || !view.controller(ownerIn(namespace, owner))) yield controller;
  }
  for (const [owner, pods] of view.podIndexes.byOwner.entries()) {
    if (!view.controllers.has(owner)) yield pods.reduce((a, b) => (a.name < b.name ? a : b));
  }
  yield* view.all('RuntimeClass').values();
}

/** The API server has not always checked templates, and never checks those of custom resources. */
const defectsOfLive = memoize((record: ClusterRecord): Defect[] => {
  if (isPod(record)) return [];
  const object = isController(record) ? nestedAt(podSpecPath(record), record.template.spec) : record;
  return defectsOf(record.kind, object).map(({ path, ...defect }) => ({ ...defect, path: formatPath(path) }));
});

export function defectHits(record: ClusterRecord, rule: Defect['rule']): DefectHit[] {
  const defects = record.origin ? (record.origin.defects ?? []) : defectsOfLive(record);
  return defects
    .filter((defect) => defect.rule === rule)
    .map((defect) => ({
      cause: `${defect.path} ${defect.message}`,
      objects: [atLine(record, defect.line)],
      defect,
    }));
}

export function describeRefusal(hits: Hits<DefectHit>): Wording {
  const [{ defect }] = hits;
  return {
    message: `${culprits(hits, 'object').text} would be refused at ${defect.path}: ${defect.message}.`,
    fix: defect.fix,
  };
}
