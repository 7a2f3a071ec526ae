import { HOUR, type Actor, type TimelineRecord } from '@taintmap/core/timeline';

export const LONGEST_KEPT_MS = 30 * 24 * HOUR;

/** For one cluster. The bytes are about what that many records take. */
export const CAPS: Readonly<Record<Actor, { readonly records: number; readonly bytes: number }>> = {
  person: { records: 50_000, bytes: 16 * 2 ** 20 },
  program: { records: 25_000, bytes: 8 * 2 ** 20 },
  routine: { records: 100_000, bytes: 32 * 2 ** 20 },
};

/** The newest of each actor that are within the limits. The records come in about the order of their times. */
export function withinLimits(records: readonly TimelineRecord[], now: number): TimelineRecord[] {
  const counts = { person: 0, program: 0, routine: 0 };
  // What is inferred of a taint that is still there stays of use, however old the taint is.
  const isYoung = (record: TimelineRecord): boolean =>
    record.time > now - LONGEST_KEPT_MS || (record.type === 'write' && record.isInferred === true);
  return records
    .toReversed()
    .filter((record) => isYoung(record) && ++counts[record.actor] <= CAPS[record.actor].records)
    .toReversed();
}
