import { taintOf, type TimelineRecord } from '@taintmap/core/timeline';

/** Keys are anybody's to make up, and each is a series in Prometheus. */
const MOST_KEYS = 100;

/** What one process has seen happen since it started. */
export class Tally {
  readonly changes = { person: 0, program: 0, routine: 0 };
  /** By the key of the taint. */
  readonly evictions = new Map<string, number>();
  preemptions = 0;

  count(record: TimelineRecord): void {
    if (record.type === 'write' && !record.event) this.changes[record.actor]++;
    if (record.type !== 'deletion') return;
    if (record.cause === 'preemption') {
      this.preemptions++;
      return;
    }
    const own = record.taint === undefined ? '(unknown)' : taintOf(record.taint).key;
    const key = this.evictions.has(own) || this.evictions.size < MOST_KEYS ? own : '(other)';
    this.evictions.set(key, (this.evictions.get(key) ?? 0) + 1);
  }
}
