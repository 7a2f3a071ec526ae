import { KINDS, type Kind, type Question, type View } from '@taintmap/core';
import { CAUSE_TYPES, pendingCauses } from '@taintmap/core/explain';
import { RULES } from '@taintmap/core/findings';
import type { Freshness, Source } from '@taintmap/sources';
import type { Tally } from '@taintmap/sources/timeline';
import { Gauge, Registry } from 'prom-client';
import { sharedFindings } from '../handlers/findings.ts';
import type { Settings } from '../settings.ts';
import { taintCounts } from './taint-counts.ts';
import { addTimelineCounters } from './timeline-counters.ts';

function gauge(registry: Registry, name: string, help: string, ...labelNames: string[]): Gauge {
  return new Gauge({ name: `taintmap_${name}`, help, labelNames, registers: [registry] });
}

/** Undefined when nothing has been read, or the files hold no time. */
function ageInSeconds(freshness: Freshness): number | undefined {
  if (freshness.state === 'live') return 0;
  const since =
    freshness.state === 'stale' ? freshness.since : freshness.state === 'fixed' ? freshness.asOf : undefined;
  return since === undefined ? undefined : Math.max(0, Date.now() - since) / 1000;
}

function* addCluster(registry: Registry, view: View): Question<void> {
  gauge(registry, 'nodes', 'Nodes in the cluster.').set(view.nodes.length);
  gauge(registry, 'pods', 'Pods in the cluster that have not finished.').set(view.podCount);

  const tainted = gauge(registry, 'tainted_nodes', 'Nodes by taint key and effect.', 'key', 'effect');
  for (const [labels, count] of taintCounts(view.nodes)) tainted.set(labels, count);

  // A series that starts at zero lets a query tell "none" from "not scraped".
  const findings = gauge(registry, 'findings', 'Findings by rule and severity.', 'rule', 'severity');
  for (const { id, severity } of RULES) findings.set({ rule: id, severity }, 0);
  for (const { rule, severity } of yield* sharedFindings(view)) findings.inc({ rule, severity });
}

function* addPending(registry: Registry, view: View, byNamespace: boolean): Question<void> {
  const labelNames = byNamespace ? ['cause', 'namespace'] : ['cause'];
  const pending = gauge(registry, 'pending_pods', 'Pending pods by their main cause.', ...labelNames);
  const causes = yield* pendingCauses(view);
  for (const cause of CAUSE_TYPES) {
    const lines = causes.filter(({ type }) => type === cause).flatMap((each) => each.lines);
    // Beside other series a zero could collide with one, once Prometheus has given it the target's namespace.
    if (lines.length === 0) pending.set({ cause }, 0);
    for (const { namespace, pods } of lines)
      pending.inc(byNamespace ? { cause, namespace } : { cause }, pods.length);
  }
}

/** A registry of its own for each scrape, so that every figure in it comes from one revision. */
export function* scrape(
  source: Source,
  { version, metricsNamespaceLabel }: Pick<Settings, 'version' | 'metricsNamespaceLabel'>,
  tally?: Tally,
): Question<Registry> {
  const registry = new Registry();
  const { type, ready, freshness } = source.status();
  const view = source.view();

  gauge(registry, 'info', 'Always 1.', 'version', 'source').set({ version, source: type }, 1);
  gauge(registry, 'ready', '1 once nodes and pods are each loaded or known to be forbidden.').set(+ready);
  const age = ageInSeconds(freshness);
  if (age !== undefined)
    gauge(registry, 'data_age_seconds', 'Time since the data was last known to be current.').set(age);

  // Half a cluster would show findings that the whole does not have.
  if (!ready) return registry;
  const complete = gauge(registry, 'kind_complete', '1 when every object of a kind could be read.', 'kind');
  for (const kind of Object.keys(KINDS) as Kind[])
    if (kind !== 'Event') complete.set({ kind }, +view.isComplete(kind));
  if (tally) addTimelineCounters(registry, tally);
  yield* addCluster(registry, view);
  yield* addPending(registry, view, metricsNamespaceLabel ?? false);
  return registry;
}
