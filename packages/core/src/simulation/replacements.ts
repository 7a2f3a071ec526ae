import type { Draft, View } from '../cluster/view.ts';
import type { Refusal } from '../kubernetes/admission/plugin.ts';
import type { QuotaLedger } from '../kubernetes/admission/quota-ledger.ts';
import { slotOf } from '../kubernetes/controllers/rollout/revisions.ts';
import { successorRefusal } from '../kubernetes/controllers/successor.ts';
import { refKey } from '../model/object.ts';
import type { Pod } from '../model/records.ts';

/** Why a deleted pod has not been made again. */
export type Hold =
  | { readonly type: 'refused'; readonly refusal: Refusal }
  /** A StatefulSet makes its pods in order, and waits for this one to be ready. */
  | { readonly type: 'ordered'; readonly behind: string };

function unreadyPredecessor(view: View, draft: Draft, pod: Pod): string | undefined {
  const set =
    pod.owner?.kind === 'StatefulSet'
      ? view.controller({ ...pod.owner, namespace: pod.namespace })
      : undefined;
  if (!set || set.rollout.podManagementPolicy === 'Parallel') return undefined;
  const ready = new Set(
    draft.podIndexes.byOwner.get(refKey(set)).flatMap((each) => (each.ready ? [each.name] : [])),
  );
  const ordinalOf = (each: Pod): number => Number(slotOf(set, each));
  return view.podIndexes.byOwner
    .get(refKey(set))
    .filter((each) => ordinalOf(each) < ordinalOf(pod) && !ready.has(each.name))
    .toSorted((a, b) => ordinalOf(a) - ordinalOf(b))[0]?.name;
}

/** What keeps a replacement from being made now. If nothing does, its quotas are charged for it. */
export function holdOf(view: View, draft: Draft, quotas: QuotaLedger, pod: Pod): Hold | undefined {
  const behind = unreadyPredecessor(view, draft, pod);
  if (behind !== undefined) return { type: 'ordered', behind };
  const refusal = successorRefusal(view, pod) ?? quotas.charge(pod);
  return refusal && { type: 'refused', refusal };
}
