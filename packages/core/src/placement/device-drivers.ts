import { listed } from '../base/text/phrases.ts';
import { isShown } from '../cluster/audience.ts';
import { quotedOfOwn } from '../cluster/foreign-text.ts';
import type { View } from '../cluster/view.ts';
import { admit } from '../kubernetes/admission/admit.ts';
import { daemonPlacement } from '../kubernetes/controllers/daemon-placement.ts';
import { podsOfController } from '../kubernetes/controllers/rollout/revisions.ts';
import type { Blocker, Judgement } from '../kubernetes/scheduler/index.ts';
import { isPending, type Controller } from '../model/records.ts';
import { refNameFor } from '../wording/names.ts';
import { selectedNodes } from './reach.ts';

/** Nothing in the API ties a driver to its DaemonSet, so the name has to tell. */
function mayBeDriver({ kind, name }: Controller, deviceClassName: string): boolean {
  const words = new Set(['dra', deviceClassName.split('.')[0]]);
  return (
    kind === 'DaemonSet' &&
    (name.endsWith('kubelet-plugin') || name.split('-').some((word) => words.has(word)))
  );
}

function refusalOf(view: View, daemonSet: Controller): string | undefined {
  const event = [...view.all('Event').values()].findLast(
    ({ reason, involvedObject: { kind, namespace, name } = {} }) =>
      reason === 'FailedCreate' &&
      kind === 'DaemonSet' &&
      namespace === daemonSet.namespace &&
      name === daemonSet.name,
  );
  return admit(view, daemonSet).refusal?.message ?? event?.message?.replace(/^Error creating: /, '');
}

/** Where no device of a class is published: the DaemonSet that should do it, and does not run. */
export function absentDriver({ view, pod }: Judgement, blocker: Blocker): string | undefined {
  if (blocker.type !== 'devices' || blocker.why !== 'none') return undefined;
  for (const daemonSet of view.controllers.values()) {
    if (!mayBeDriver(daemonSet, blocker.deviceClassName)) continue;
    const template = admit(view, daemonSet).pod;
    const running = podsOfController(view, daemonSet).filter((each) => !isPending(each));
    const served = new Set(running.map(({ nodeName }) => nodeName));
    const lacking = selectedNodes(view, pod).filter(
      (node) => !served.has(node.name) && daemonPlacement(template, node) === 'runs',
    );
    if (lacking.length === 0) continue;
    const where = listed(lacking.map(({ name }) => name));
    const refusal = isShown(view.audience, daemonSet) && refusalOf(view, daemonSet);
    return `${refNameFor(view.audience, daemonSet)}, which may be the driver, has no running pod on ${where}${refusal ? `, because its pods are refused (${quotedOfOwn(view, refusal)})` : ''}`;
  }
  return undefined;
}
