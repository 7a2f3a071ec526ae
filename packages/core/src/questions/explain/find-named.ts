import type { Question } from '../../base/question.ts';
import type { View } from '../../cluster/view.ts';
import { shownWorkloads } from '../../cluster/workloads.ts';
import { refOf, compareRefs, type ObjectRef } from '../../model/object.ts';

interface Search {
  readonly text: string;
  readonly namespace?: string;
  /** Workloads to leave out, by `refKey`. Their pods may still be found. */
  readonly except: ReadonlySet<string>;
  readonly most: number;
}

/** Workloads whose `namespace/name` holds the text. Single pods follow, where the text goes beyond a workload's name. */
export function* findNamed(view: View, { text, namespace, except, most }: Search): Question<ObjectRef[]> {
  const wanted = text.trim().toLowerCase();
  const matches = (ref: ObjectRef): boolean =>
    (wanted.includes('/') ? `${ref.namespace}/${ref.name}` : ref.name).includes(wanted);
  const workloads: ObjectRef[] = [];
  const pods: ObjectRef[] = [];
  for (const [index, workload] of shownWorkloads(view).entries()) {
    if (index % 256 === 0) yield;
    if (workloads.length >= most) break;
    if ((namespace ?? workload.namespace) !== workload.namespace) continue;
    if (!matches(workload)) {
      for (const group of pods.length < most ? workload.podGroups : [])
        pods.push(...group.filter(matches).slice(0, most));
    } else if (!except.has(workload.key)) workloads.push(workload);
  }
  return [...workloads, ...pods.toSorted(compareRefs)].slice(0, most).map(refOf);
}
