import { groupsOf } from '../../../base/grouping.ts';
import { topOwnerOf } from '../../../cluster/workloads.ts';
import { admit } from '../../../kubernetes/admission/admit.ts';
import { daemonPlacement } from '../../../kubernetes/controllers/daemon-placement.ts';
import { isDaemonPod } from '../../../kubernetes/controllers/successor.ts';
import { refKey, refOf, type ObjectRef } from '../../../model/object.ts';
import type { Node } from '../../../model/records.ts';
import type { NodeChange } from '../../../simulation/plan/node-changes.ts';
import { refNameFor, sentence } from '../../../wording/names.ts';
import { nodesPhrase, type PlanFacts, type Warning } from './warning.ts';

interface Gap {
  readonly daemonSet: ObjectRef;
  readonly node: Node;
  readonly isGone: boolean;
}

function gapsOf({ view, changes }: PlanFacts): Gap[] {
  const templates = [...view.controllers.values()]
    .filter(({ kind }) => kind === 'DaemonSet')
    .map((controller) => ({ daemonSet: refOf(controller), pod: admit(view, controller).pod }));
  const known = new Set(templates.map(({ daemonSet }) => refKey(daemonSet)));
  const gapsOn = ({ before, written, settled }: NodeChange): Gap[] => {
    // Where the DaemonSet itself was not read, its pod on the node stands in for the template.
    const standIns = view
      .podsOn(before.name)
      .filter(isDaemonPod)
      .map((pod) => ({ daemonSet: topOwnerOf(view, pod), pod }))
      .filter(({ daemonSet }) => !known.has(refKey(daemonSet)));
    return [...templates, ...standIns].flatMap(({ daemonSet, pod }) => {
      const [was, is] = [daemonPlacement(pod, before), daemonPlacement(pod, settled)];
      const isGone = daemonPlacement(pod, written) === 'deletes';
      const hasPod = (): boolean =>
        view
          .podsOn(before.name)
          .some((it) => isDaemonPod(it) && refKey(topOwnerOf(view, it)) === refKey(daemonSet));
      const opens = (was === 'runs' && is !== 'runs') || (was === 'keeps' && isGone && hasPod());
      return opens ? [{ daemonSet, node: before, isGone }] : [];
    });
  };
  return changes.flatMap(gapsOn);
}

/** A DaemonSet that may not run on a node has a missing pod there, and no Pending one to show for it. */
export function daemonsetGap(facts: PlanFacts): Warning[] {
  return groupsOf(gapsOf(facts), ({ daemonSet, isGone }) => `${refKey(daemonSet)} ${isGone}`).map((gaps) => {
    const [{ daemonSet, isGone }] = gaps;
    const where = nodesPhrase(gaps.map(({ node }) => node));
    const outcome = isGone
      ? `would have no pod on ${where}`
      : `would not replace its pod on ${where} once that pod goes`;
    const message = sentence(
      `${refNameFor(facts.view.audience, { ...daemonSet, kind: 'DaemonSet' })} ${outcome}. If it is needed there, give it a toleration first.`,
    );
    return { code: 'daemonset-gap', message, objects: [daemonSet] };
  });
}
