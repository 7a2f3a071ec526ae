import { coverageGap, timeOfEvent, UserError, type Plain } from '@taintmap/core';
import { tellsOfDeletion } from '@taintmap/core/timeline';
import type { Source } from '../source.ts';

export interface DeletionEvents {
  readonly events: readonly Plain<'Event'>[];
  /** The time of the oldest event of any kind. */
  readonly since?: number;
  /** For `notChecked`. */
  readonly gap?: string;
}

export async function deletionEventsOf(source: Source): Promise<DeletionEvents> {
  const events: Plain<'Event'>[] = [];
  let since: number | undefined;
  const take = (event: Plain<'Event'>): void => {
    const time = timeOfEvent(event);
    if (time !== undefined && time < (since ?? Infinity)) since = time;
    if (tellsOfDeletion(event)) events.push(event);
  };
  const missing = (why: string): DeletionEvents => ({
    events,
    gap: `pods that were deleted unwatched and are gone, which only events tell of: ${why}`,
  });
  const { changing } = source;
  try {
    if (changing) await changing.listEvents?.(take);
    else for (const event of source.view().all('Event').values()) take(event);
  } catch (error) {
    return missing(error instanceof UserError ? error.message : 'they took too long to list.');
  }
  const isAbsent = !changing && since === undefined && coverageGap(source.view().coverage('Event'));
  return isAbsent ? missing('the files hold none.') : { events, since };
}
