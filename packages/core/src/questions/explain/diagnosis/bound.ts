import { listed } from '../../../base/text/phrases.ts';
import { shownAmong } from '../../../cluster/audience.ts';
import { quotedOfOwn } from '../../../cluster/foreign-text.ts';
import type { View } from '../../../cluster/view.ts';
import { admit } from '../../../kubernetes/admission/admit.ts';
import { daemonPlacement } from '../../../kubernetes/controllers/daemon-placement.ts';
import { compareRefs } from '../../../model/object.ts';
import { isPending, type Controller, type Node, type Pod } from '../../../model/records.ts';
import { formatTaint } from '../../../model/taints/identity.ts';
import { blockingTaints } from '../../../model/taints/matching.ts';
import { ofOthers, refName, refNameFor, sentence } from '../../../wording/names.ts';
import type { Diagnosis } from '../../../placement/cause.ts';
import type { PodFacts } from '../facts.ts';

const IMAGE = /^(ErrImage|ImagePull|ImageInspect|InvalidImageName|RegistryUnavailable)/;
const SETTING_UP = new Set([undefined, '', 'ContainerCreating', 'PodInitializing']);
const MOUNT_EVENTS = new Set(['FailedMount', 'FailedAttachVolume', 'FailedMapVolume']);

/** Long enough for a large image, a volume and init containers. */
const USUAL_START_MS = 5 * 60_000;

/** The title of the one cause that needs no look. */
export const MERELY_STARTING = 'Scheduled, starting';

/** Whether a Pending pod has a node, reports no trouble, and is still within the time that a start takes. */
export function isMerelyStarting({ nodeName, waiting, started, created }: Pod, now: number): boolean {
  // A pod may have waited long for its node, so the time counts from when the kubelet took it on.
  const since = started ?? created ?? -Infinity;
  return nodeName !== undefined && SETTING_UP.has(waiting?.reason) && now - since < USUAL_START_MS;
}

interface Daemon {
  readonly controller: Controller;
  readonly pod: Pod;
}

function daemonsOf(view: View): readonly Daemon[] {
  return [...view.controllers.values()]
    .filter(({ kind }) => kind === 'DaemonSet')
    .toSorted(compareRefs)
    .map((controller) => ({ controller, pod: admit(view, controller).pod }));
}

/** DaemonSets that select the node, and have no pod there because of its taints. */
function missingDaemons(view: View, node: Node): Daemon[] {
  return view.common.memo(daemonsOf).filter(({ controller: { namespace, name }, pod }) => {
    const placement = daemonPlacement(pod, node);
    const isOwn = ({ owner, namespace: its }: Pod): boolean =>
      owner?.kind === 'DaemonSet' && owner.name === name && its === namespace;
    return (
      (placement === 'keeps' || placement === 'deletes') &&
      view.isComplete('Pod', namespace) &&
      !view.podsOn(node.name).some(isOwn)
    );
  });
}

function setupDiagnosis({ view, events }: PodFacts, pod: Pod, lead: string): Diagnosis {
  const node = view.node(pod.nodeName ?? '');
  const missing = node ? missingDaemons(view, node) : [];
  const failure = events.find(
    ({ reason = '' }) => MOUNT_EVENTS.has(reason) || reason === 'FailedCreatePodSandBox',
  );
  const isMount = MOUNT_EVENTS.has(failure?.reason ?? '');
  const waits = failure
    ? `waits for ${isMount ? 'a volume' : 'its sandbox'} (${failure.reason}: ${quotedOfOwn(view, `${failure.message}`)})`
    : `waits for the kubelet to start it${pod.waiting?.reason ? ` (${pod.waiting.reason})` : ''}`;
  const own = shownAmong(
    view.audience,
    missing.map(({ controller }) => controller),
  );
  const hidden = missing.length - own.length;
  const names = listed([...own.map(refName), ...(hidden > 0 ? [ofOthers(hidden, 'DaemonSet')] : [])]);
  const gap =
    missing.length > 0 ? `; ${names} ${missing.length > 1 ? 'have' : 'has'} no pod on that node` : '';
  const usual = !failure && isMerelyStarting(pod, view.now) ? MERELY_STARTING : 'Scheduled, but not started';
  const title = missing.length > 0 ? 'Scheduled, on a node that lacks a DaemonSet' : usual;
  return {
    cause: isMount
      ? { type: 'mount', title: 'Scheduled, waiting for a volume' }
      : { type: 'starting', title },
    summary: sentence(`${lead} ${waits}${gap}`),
    advice: missing.map(({ controller, pod: daemon }) => {
      const taints = listed(blockingTaints(daemon.spec.tolerations, node?.taints ?? []).map(formatTaint));
      return sentence(
        `${refNameFor(view.audience, controller)} does not tolerate ${taints}, so it is missing from ${pod.nodeName}. If this pod needs it, as it would a storage or network plugin, add that toleration to the DaemonSet.`,
      );
    }),
  };
}

/** A pod that has a node and is still Pending is the kubelet's matter. */
export function startingDiagnosis(facts: PodFacts, pod: Pod): Diagnosis | undefined {
  if (!isPending(pod)) return undefined;
  const lead = `it is already scheduled, on ${pod.nodeName}, and`;
  const { waiting } = pod;
  if (!waiting || SETTING_UP.has(waiting.reason)) return setupDiagnosis(facts, pod, lead);
  const why = quotedOfOwn(facts.view, [waiting.reason, waiting.message].filter(Boolean).join(': '));
  if (!IMAGE.test(waiting.reason)) {
    return {
      cause: { type: 'starting', title: 'Scheduled, but a container cannot start' },
      summary: sentence(`${lead} container ${waiting.container} cannot start (${why})`),
    };
  }
  return {
    cause: { type: 'image', title: 'Scheduled, waiting for an image' },
    summary: sentence(`${lead} container ${waiting.container} waits for its image (${why})`),
    advice: ["Check the image's name and tag, the pull secret, and that the node can reach the registry."],
  };
}
