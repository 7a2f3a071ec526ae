import { groupsOf } from '../../base/grouping.ts';
import { memoize } from '../../base/memoize.ts';
import { isShown } from '../../cluster/audience.ts';
import { timeOfEvent, type Event } from '../../cluster/events.ts';
import type { View } from '../../cluster/view.ts';
import { isController, type Pod } from '../../model/records.ts';
import type { Displaced } from '../../reports/schemas/placement.ts';
import { namesFor } from '../../wording/names.ts';
import type { Subject } from './subject.ts';

/** A ReplicaSet replaces a pod as soon as it is deleted, and the event may be written a moment later. */
const MOMENT_MS = 30_000;
/** Other controllers wait until it has ended. */
const GRACE_MS = 10 * 60_000;
/** The API server cuts a name prefix to this, and adds five characters. */
const LONGEST_PREFIX = 58;

function preemptionsIn(events: Iterable<Event>): ReadonlyMap<string, readonly Event[]> {
  const preemptions = [...events].filter(({ reason }) => reason === 'Preempted');
  return new Map(
    groupsOf(preemptions, ({ namespace }) => namespace).map((group) => [group[0].namespace, group]),
  );
}

const amongGiven = memoize((events: readonly Event[]) => preemptionsIn(events));
const amongStored = memoize((events: ReadonlyMap<string, Event>) => preemptionsIn(events.values()));

function nodeIn({ message }: Event): string | undefined {
  return / on node (\S+)$/.exec(message ?? '')?.[1];
}

/** The victim is gone, so only its name and the time tie it to the pod. */
function isAboutPredecessor(event: Event, { name, uid, owner, created, pinnedTo }: Pod): boolean {
  const { name: victim = '', uid: victimUid } = event.involvedObject ?? {};
  const time = timeOfEvent(event);
  if (!owner || created === undefined || time === undefined || victimUid === uid) return false;
  const isSibling =
    owner.kind === 'StatefulSet'
      ? victim === name
      : victim !== name && victim.slice(0, -5) === `${owner.name}-`.slice(0, LONGEST_PREFIX);
  const patience = owner.kind.startsWith('Replica') ? MOMENT_MS : GRACE_MS;
  const isInTime = created >= time - MOMENT_MS && created <= time + patience;
  return isSibling && isInTime && (pinnedTo === undefined || pinnedTo === nodeIn(event));
}

/** Where the event does not refer to the preemptor, its message still has the UID. */
function preemptorIn(view: View, event: Event): Displaced['by'] {
  const { namespace = '', name } = event.related ?? {};
  if (name !== undefined) return { namespace, name };
  const near = [...view.podsOn(nodeIn(event) ?? ''), ...view.pendingPods];
  const pod = near.find(({ uid }) => uid !== '' && event.message?.includes(` ${uid} `));
  return pod && { namespace: pod.namespace, name: pod.name };
}

/** The preemption that this pod was made to make up for, where an event tells of one. */
export function displacementOf(
  view: View,
  subject: Subject,
  given?: readonly Event[],
): Displaced | undefined {
  if (isController(subject)) return undefined;
  const all = given?.length ? amongGiven(given) : amongStored(view.all('Event'));
  const distance = (event: Event): number => Math.abs((timeOfEvent(event) ?? 0) - (subject.created ?? 0));
  const [event] = (all.get(subject.namespace) ?? [])
    .filter((each) => isAboutPredecessor(each, subject))
    .toSorted((a, b) => distance(a) - distance(b));
  if (!event) return undefined;
  const [victim = '', node, by] = [event.involvedObject?.name, nodeIn(event), preemptorIn(view, event)];
  const former = victim === subject.name ? 'an earlier pod of this name' : victim;
  const preemptor = by ? namesFor(view.audience, [by], 'pod') : 'a pod of higher priority';
  const detail = `It was made after ${preemptor} preempted ${former}${node ? ` on ${node}` : ''}.`;
  return { victim, node, by: by && isShown(view.audience, by) ? by : undefined, detail };
}
