import { memoize } from '../../base/memoize.ts';
import { sameValue } from '../../base/same-value.ts';
import { inNamespace } from '../../cluster/in-namespace.ts';
import { ownerKeyOf } from '../../cluster/pod-indexes.ts';
import type { View } from '../../cluster/view.ts';
import { changedPod } from '../../model/layout.ts';
import type { Controller, Pod } from '../../model/records.ts';
import { admit } from '../admission/admit.ts';
import { limitRefusal } from '../admission/limit-ranger.ts';
import { rulesOf } from '../admission/namespace-rules.ts';
import type { Refusal } from '../admission/plugin.ts';
import { daemonPlacement } from './daemon-placement.ts';

/** What follows a deleted pod. */
export type Successor =
  | { readonly type: 'none' }
  /** A DaemonSet's pod, a static pod's mirror, or one whose template names the node. */
  | { readonly type: 'same-node'; readonly pod: Pod }
  /** Unbound, and under the name of the pod that it replaces. */
  | { readonly type: 'scheduled'; readonly pod: Pod };

export function isDaemonPod(pod: Pod): boolean {
  return pod.owner?.kind === 'DaemonSet';
}

export function isMirrorPod(pod: Pod): boolean {
  return pod.owner?.kind === 'Node' || pod.annotations['kubernetes.io/config.mirror'] !== undefined;
}

function controllerOf(view: View, pod: Pod): Controller | undefined {
  return pod.owner && view.controllers.get(ownerKeyOf(pod));
}

function templatePods(view: View): (controller: Controller) => Pod {
  return memoize((controller: Controller) => admit(view, controller).pod);
}

/** The pod that a DaemonSet would make. Its running pods have lost their node affinity to a pin. */
export function daemonTemplateOf(view: View, pod: Pod): Pod {
  const controller = controllerOf(view, pod);
  return controller ? view.memo(templatePods)(controller) : pod;
}

/** Whether the namespace now gives its pods a request or a node selector that this one never got. */
function predatesDefaults(view: View, { namespace, spec }: Pod, controller: Controller): boolean {
  const hasDefaults =
    inNamespace(view, 'LimitRange', namespace).length + rulesOf(view.get('Namespace', namespace)).length > 0;
  if (!hasDefaults) return false;
  const made = view.memo(templatePods)(controller).spec;
  return (
    Object.keys(made.requests).some((name) => !(name in spec.requests)) ||
    Object.keys(made.fields.nodeSelector ?? {}).some((key) => spec.fields.nodeSelector?.[key] === undefined)
  );
}

/** A copy has what webhooks added, so it is the better guess, unless a new pod would get more than this one did. */
function nextSpec(view: View, pod: Pod, controller: Controller | undefined): Pod['spec'] {
  const wanted = controller?.template.spec?.tolerations ?? [];
  const isCurrent = wanted.every((each) => pod.spec.tolerations.some((held) => sameValue(held, each)));
  if (!controller || (isCurrent && !predatesDefaults(view, pod, controller))) return pod.spec;
  return view.memo(templatePods)(controller).spec;
}

interface NextPod extends Pick<Pod, 'spec' | 'nodeName'> {
  readonly follows: Pod;
}

function nextPodsByOwner(): Map<object, NextPod> {
  return new Map();
}

/** Owners and specs are interned, so replicas share one answer. */
function nextPodOf(view: View, pod: Pod, owner: object): NextPod {
  const known = view.memo(nextPodsByOwner);
  const last = known.get(owner);
  if (last?.follows.spec === pod.spec && last.follows.namespace === pod.namespace) return last;
  const controller = controllerOf(view, pod);
  const next = {
    follows: pod,
    spec: nextSpec(view, pod, controller),
    nodeName: controller?.template.spec?.nodeName,
  };
  known.set(owner, next);
  return next;
}

function unbound(pod: Pod, spec: Pod['spec'], pinnedTo: string | undefined): Successor {
  const fresh = { nominatedNodeName: undefined, resize: undefined, waiting: undefined, ready: false };
  return {
    type: 'scheduled',
    pod: changedPod(pod, { spec, pinnedTo, nodeName: undefined, phase: 'Pending', ...fresh }),
  };
}

/** `view` has the nodes as they will be. Where the pod's room is taken, even one that stays on its node needs more. */
export function successorOf(view: View, pod: Pod, isRoomTaken = false): Successor {
  const node = view.node(pod.nodeName ?? '');
  const onSameNode = (spec: Pod['spec']): Successor =>
    node && !isRoomTaken
      ? { type: 'same-node', pod: changedPod(pod, { spec }) }
      : unbound(pod, spec, pod.nodeName);
  if (isMirrorPod(pod)) return node ? onSameNode(pod.spec) : { type: 'none' };
  if (!pod.owner) return { type: 'none' };
  if (isDaemonPod(pod)) {
    const template = daemonTemplateOf(view, pod);
    return node && daemonPlacement(template, node) === 'runs' ? onSameNode(template.spec) : { type: 'none' };
  }
  const { spec, nodeName } = nextPodOf(view, pod, pod.owner);
  return nodeName === pod.nodeName ? onSameNode(spec) : unbound(pod, spec, pod.pinnedTo);
}

function templateRefusals(view: View): (controller: Controller) => Refusal | undefined {
  return memoize((controller: Controller) => admit(view, controller).refusal);
}

/** Why admission would refuse a pod's successor, however much quota is left. Rules may have changed since it was made. */
export function successorRefusal(view: View, successor: Pod): Refusal | undefined {
  const controller = controllerOf(view, successor);
  if (controller) return view.memo(templateRefusals)(controller);
  return limitRefusal(inNamespace(view, 'LimitRange', successor.namespace), successor.spec.fields);
}
