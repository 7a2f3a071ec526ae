import { listed } from '../../base/text/phrases.ts';
import { UserError } from '../../base/user-error.ts';
import { isShown, shownAmong } from '../../cluster/audience.ts';
import { objectNameOf } from '../../cluster/projection/project-controller.ts';
import type { View } from '../../cluster/view.ts';
import { findWorkload, podsOf, variantsOf, workloadsOf, type Workload } from '../../cluster/workloads.ts';
import { podsOfController } from '../../kubernetes/controllers/rollout/revisions.ts';
import { nameKey, refKey, refOf, compareRefs, type ObjectRef } from '../../model/object.ts';
import { isController, isPending, type Controller } from '../../model/records.ts';
import { failureLoops } from '../../placement/failures.ts';
import { isHeldByKueue } from '../../providers/platforms/kueue.ts';
import { deployedSubjects } from './rollout/deploy.ts';
import type { Subject } from './subject.ts';

/** Whether a controller that has no pods should have some. */
export function wantsPods(view: View, controller: Controller): boolean {
  const { kind, replicas = 1, suspended, deleting, namespace } = controller;
  const isIdle = kind === 'CronJob' || replicas === 0 || suspended || deleting !== undefined;
  return (
    !isIdle &&
    findWorkload(view, controller) !== undefined &&
    podsOfController(view, controller).length === 0 &&
    view.isComplete('Pod', namespace)
  );
}

function isRefused({ conditions }: Controller): boolean {
  return conditions.some(({ type }) => type === 'ReplicaFailure');
}

/** Every Pending pod, then every workload that lacks or loses its pods or is being deployed. `alsoIdle` adds a file's workloads that want none. */
export function waitingSubjects(view: View, { alsoIdle = false } = {}): Subject[] {
  const lacking = shownAmong(view.audience, [...view.controllers.values()]).filter((controller) => {
    const workload = controller.owner ? undefined : findWorkload(view, controller);
    // The parts of a custom resource share its pods.
    if (!workload || (controller.custom && podsOfController(view, controller).length > 0)) return false;
    const isFromFile = controller.origin !== undefined && (alsoIdle || controller.uid === '');
    return (
      isRefused(controller) ||
      (workload.podCount === 0 && (isFromFile || wantsPods(view, controller) || isHeldByKueue(controller)))
    );
  });
  const failing = [...failureLoops(view).values()].map(
    ({ workload, pods }) => view.controller(workload) ?? pods[0],
  );
  const controllers = new Set([...lacking, ...failing, ...deployedSubjects(view).filter(isController)]);
  return [...view.pendingPods, ...[...controllers].toSorted(compareRefs)].filter((subject) =>
    isShown(view.audience, subject),
  );
}

/** A workload's Pending pods where it has some, and otherwise one new replica. */
function subjectsOfWorkload(view: View, workload: Workload): Subject[] {
  const { controller } = workload;
  const pending = podsOf(workload).filter(isPending);
  if (!controller)
    return pending.length > 0 ? pending : variantsOf(workload).flatMap(([first]) => first ?? []);
  return pending.length === 0 ||
    isRefused(controller) ||
    failureLoops(view).has(workload.key) ||
    (controller.origin && deployedSubjects(view).includes(controller))
    ? [controller, ...pending]
    : pending;
}

/** The object that a record is of. A custom resource has a record for each group of its pods. */
export function objectRefOf(record: ObjectRef): ObjectRef {
  return { ...refOf(record), name: objectNameOf(record) };
}

function failedPodsOf(view: View): Subject[] {
  return [...view.failedPods.values()].flat();
}

/** What to explain when this object is asked about. Empty if it is not in the view, or not for its audience. */
export function subjectsOf(view: View, ref: ObjectRef): Subject[] {
  return findSubjects(view, ref).filter((subject) => isShown(view.audience, subject));
}

function findSubjects(view: View, ref: ObjectRef): Subject[] {
  const found =
    ref.kind === 'Pod'
      ? (view.pod(ref.namespace, ref.name) ?? failedPodsOf(view).find((pod) => refKey(pod) === refKey(ref)))
      : undefined;
  const workload = found ? undefined : findWorkload(view, ref);
  if (workload) return subjectsOfWorkload(view, workload);
  const subject = found ?? view.controller(ref);
  return subject
    ? [subject]
    : [...view.controllers.values()].filter((part) => refKey(objectRefOf(part)) === refKey(ref));
}

const SHORT_NAMES: ReadonlyMap<string, string> = new Map([
  ['po', 'pod'],
  ['deploy', 'deployment'],
  ['rs', 'replicaset'],
  ['sts', 'statefulset'],
  ['ds', 'daemonset'],
  ['cj', 'cronjob'],
  ['rc', 'replicationcontroller'],
]);

/** kubectl takes a kind in any letter case, short or plural, and with its group after a dot. */
function isKind(written: string, kind: string): boolean {
  const word = written.toLowerCase().replace(/\..*/, '');
  return [kind.toLowerCase(), `${kind.toLowerCase()}s`].includes(SHORT_NAMES.get(word) ?? word);
}

function notFound(text: string, namespace: string | undefined, namesakes: readonly ObjectRef[]): UserError {
  const what = text.includes('/') ? text : `pod named ${text}`;
  const hints = namesakes.map(({ kind, name, namespace: its }) => `${kind.toLowerCase()}/${name} -n ${its}`);
  return new UserError(
    'not-found',
    `There is no ${what}${namespace === undefined ? '' : ` in namespace ${namespace}`}.`,
    hints.length > 0
      ? `Did you mean ${hints.slice(0, 3).join(', or ')}?`
      : 'Name a pod that has not finished, or a workload as KIND/NAME, such as deploy/web.',
  );
}

/** The object that `POD` or `KIND/NAME` names, among these or else in the whole view. */
export function resolveName(
  view: View,
  text: string,
  namespace?: string,
  among?: readonly ObjectRef[],
): ObjectRef {
  const slash = text.indexOf('/');
  const [kind, name] = [slash < 0 ? 'pod' : text.slice(0, slash), text.slice(slash + 1)];
  const records = among ?? [
    ...view.pods(),
    ...failedPodsOf(view),
    ...view.controllers.values(),
    ...workloadsOf(view),
  ];
  const all = [...records.filter((each) => 'custom' in each).map(objectRefOf), ...records];
  const namesakes = [
    ...new Map(all.filter((ref) => ref.name === name).map((ref) => [refKey(ref), ref])).values(),
  ];
  const [found, ...others] = namesakes
    .filter((ref) => isKind(kind, ref.kind) && (namespace ?? ref.namespace) === ref.namespace)
    .toSorted(compareRefs);
  if (!found) throw notFound(text, namespace, namesakes);
  if (others.length === 0) return found;
  const places = [found, ...others].map((ref) => nameKey(ref.namespace, ref.name));
  throw new UserError(
    'invalid-input',
    `${text} is in several namespaces: ${listed(places, Infinity)}.`,
    'Choose one with -n.',
  );
}
