import { memoize } from '../../../base/memoize.ts';
import type { View } from '../../../cluster/view.ts';
import { changedPod } from '../../../model/layout.ts';
import { isController, type Controller, type Pod } from '../../../model/records.ts';
import { admit, asScheduled, asWritten, type Admitted } from '../../admission/admit.ts';
import { volumesAt } from './new-claims.ts';
import { revisionLabelOf } from './revisions.ts';
import type { Order } from './rules.ts';

/** Admission keeps its answer for as long as it is given the same object. */
const revisionsOf = memoize((_controller: Controller) => new Map<string, Controller>());

/** The revision's label matters to a spread constraint or an affinity term with `matchLabelKeys`. */
function withRevision(controller: Controller, revision: string): Controller {
  const key = revisionLabelOf(controller);
  if (key === undefined) return controller;
  const { metadata, spec } = controller.template;
  const labelled = revisionsOf(controller).get(revision) ?? {
    ...controller,
    template: { metadata: { ...metadata, labels: { ...metadata?.labels, [key]: revision } }, spec },
  };
  revisionsOf(controller).set(revision, labelled);
  return labelled;
}

/** Makes the pods of one rollout, from its new template and from its old one. */
export class PodMaker {
  readonly updated: Admitted;
  readonly #old: Pick<Admitted, 'pod' | 'refusal'>;
  readonly #record: Controller | Pod;
  #made = 0;

  /** `samples` are pods that it has now, of the new template and of an earlier one. */
  constructor(view: View, record: Controller | Pod, samples: { readonly updated?: Pod; readonly old?: Pod }) {
    this.#record = record;
    if (!isController(record)) {
      this.#old = this.updated = admit(view, asWritten(record));
      return;
    }
    const revisionOf = (pod: Pod | undefined): string | undefined =>
      pod?.labels[revisionLabelOf(record) ?? ''];
    this.updated = admit(view, withRevision(record, revisionOf(samples.updated) ?? 'updated'));
    const former =
      record.former && admit(view, withRevision(record.former, revisionOf(samples.old) ?? 'old'));
    const { spec, labels } = samples.old ?? (former ?? this.updated).pod;
    this.#old = {
      pod: changedPod(this.updated.pod, { spec, labels }),
      refusal: samples.old ? undefined : former?.refusal,
    };
  }

  /** With no node yet, and with what admission says of it apart from any quota. */
  make({ isUpdated, slot }: Order): Pick<Admitted, 'pod' | 'refusal'> {
    const { pod: template, refusal } = isUpdated ? this.updated : this.#old;
    const record = this.#record;
    const isNamed = isController(record);
    const pod = changedPod(asScheduled(template), {
      name: isNamed ? `${record.name}-${slot ?? `new-${++this.#made}`}` : record.name,
      nodeName: undefined,
      pinnedTo: typeof slot === 'string' ? slot : (template.nodeName ?? template.pinnedTo),
      volumes:
        isNamed && typeof slot === 'number' ? volumesAt(record, template.volumes, slot) : template.volumes,
    });
    return { pod, refusal };
  }
}
