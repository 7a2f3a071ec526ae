import { memoize } from '../base/memoize.ts';
import { inPlaceOf } from '../cluster/manifests.ts';
import type { View } from '../cluster/view.ts';
import { claimsToMake, unboundClaim } from '../kubernetes/controllers/rollout/new-claims.ts';
import { isUnapplied, type Claim } from '../kubernetes/scheduler/claims.ts';
import { isController, type Controller, type Pod } from '../model/records.ts';

/** A workload as it is applied. Its controller then rolls it out over the pods that it has. */
export interface Applied {
  readonly record: Controller | Pod;
  /** The template is the cluster's own, so the pods that were made from it stay. */
  readonly keepsTemplate?: boolean;
}

/** The cluster's own object. The view may have the manifest in its place already. */
export function formerOf(view: View, record: Controller): Controller | undefined {
  const held = view.controller(record);
  return held?.former ?? (held?.uid === '' && held.origin ? undefined : held);
}

const unappliedAmong = memoize((claims: ReadonlyMap<string, Claim>) =>
  [...claims.values()].filter(isUnapplied),
);

const placedOver = memoize((manifest: Controller) =>
  memoize((former: Controller) => inPlaceOf(former, manifest)),
);

/** The same object each time, so that each fix of a deploy does not have every template admitted again. */
function placed(former: Controller | undefined, manifest: Controller): Controller {
  return former ? placedOver(manifest)(former) : manifest;
}

/** With each controller in place of its namesake, the claims that they bring, and no pod that is made anew. */
export function withApplied(view: View, applied: readonly Applied[]): View {
  if (applied.length === 0) return view;
  const records = applied.map(({ record }) => record);
  const controllers = records.filter(isController).map((each) => placed(formerOf(view, each), each));
  const claims = [
    ...unappliedAmong(view.all('PersistentVolumeClaim')),
    ...controllers.flatMap((each) => claimsToMake(view, each)),
  ];
  return view.with({
    controllers,
    objects: claims.map((claim) => unboundClaim(view, claim) ?? claim),
    removePods: records.flatMap((each) =>
      isController(each) ? [] : (view.pod(each.namespace, each.name) ?? []),
    ),
  });
}
