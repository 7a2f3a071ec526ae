import type { Tally } from '@taintmap/sources/timeline';
import { Counter, type Registry } from 'prom-client';

export function addTimelineCounters(registry: Registry, { changes, evictions, preemptions }: Tally): void {
  const counter = (name: string, help: string, ...labelNames: string[]): Counter =>
    new Counter({ name: `taintmap_${name}_total`, help, labelNames, registers: [registry] });

  const changed = counter(
    'taint_changes',
    "Changes to a node's taints or cordon, by the kind of writer.",
    'by',
  );
  for (const [by, count] of Object.entries(changes)) changed.inc({ by }, count);
  const evicted = counter('taint_evictions', 'Pods that a NoExecute taint deleted, by its key.', 'key');
  for (const [key, count] of evictions) evicted.inc({ key }, count);
  counter('preemptions', 'Pods that the scheduler preempted.').inc(preemptions);
}
