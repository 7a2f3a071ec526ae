import { NONE } from '../base/intern.ts';
import { memoize } from '../base/memoize.ts';
import { refKey, type Meta } from '../model/object.ts';
import type { Plain } from '../model/records.ts';
import { parseTime } from './projection/project-meta.ts';
import type { View } from './view.ts';

export type Event = Plain<'Event'>;

/** When it last happened. */
export function timeOfEvent({ series, lastTimestamp, eventTime, created }: Event): number | undefined {
  return parseTime(series?.lastObservedTime ?? lastTimestamp ?? eventTime) ?? created;
}

/** The `refKey` of the object that an event is about. */
export function subjectKeyOf(event: Event): string {
  const { kind = '', namespace = event.namespace, name = '' } = event.involvedObject ?? {};
  return refKey({ kind, namespace, name });
}

function index(events: Iterable<Event>): ReadonlyMap<string, readonly Event[]> {
  const byObject = new Map<string, Event[]>();
  for (const event of [...events].toSorted((a, b) => (timeOfEvent(b) ?? 0) - (timeOfEvent(a) ?? 0))) {
    const key = subjectKeyOf(event);
    const known = byObject.get(key);
    if (known) known.push(event);
    else byObject.set(key, [event]);
  }
  return byObject;
}

const indexGiven = memoize((events: readonly Event[]) => index(events));
const indexStored = memoize((events: ReadonlyMap<string, Event>) => index(events.values()));

/** An object's events, newest first, from those given or else from the view's own. */
export function eventsAbout(view: View, object: Meta, given?: readonly Event[]): readonly Event[] {
  const all = given?.length ? indexGiven(given) : indexStored(view.all('Event'));
  if (all.size === 0) return NONE;
  // A StatefulSet's pod reuses its name, and the last pod's events outlive it.
  return (all.get(refKey(object)) ?? NONE).filter(
    ({ involvedObject }) => !involvedObject?.uid || !object.uid || involvedObject.uid === object.uid,
  );
}
