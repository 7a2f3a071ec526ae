import type { Source, SourceOptions, SourceStatus } from '../source.ts';
import { clusterOf, demoObjects } from './objects.ts';
import { ControlPlane } from './control-plane.ts';
import { demoDevices } from './devices.ts';
import { demoPast } from './past.ts';
import { demoWriter } from './writer.ts';

export interface DemoOptions extends SourceOptions {
  readonly now?: () => number;
}

/** A generated cluster that lives in memory. Each call gives one of its own. */
export function openDemo({
  now = Date.now,
  poolLabels,
  kubernetesVersion,
  readOnly = false,
}: DemoOptions = {}): Source {
  const listeners = new Set<() => void>();
  const onChange = (): void => {
    for (const listener of listeners) listener();
  };
  const objects = demoObjects(now());
  const cluster = clusterOf([...objects, ...demoDevices(objects, now())], {
    now,
    poolLabels,
    kubernetesVersion,
    onChange,
  });
  const controlPlane = new ControlPlane(cluster, now);
  const past = demoPast(cluster.view());
  const status: SourceStatus = {
    type: 'demo',
    name: 'demo',
    // No kubeconfig has this context, so a pasted command cannot reach a real workload of the same name.
    destination: { context: 'taintmap-demo' },
    freshness: { state: 'live' },
    ready: true,
    edit: readOnly ? { allowed: false, reason: 'taintmap was started with --read-only.' } : { allowed: true },
    notices: [],
  };
  return {
    status: () => status,
    view: () => cluster.view(),
    loaded: () => Promise.resolve(),
    subscribe(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
    events: () => Promise.resolve([]),
    writer: demoWriter(cluster, (before) => controlPlane.nodeWritten(before)),
    changing: { cluster, past },
    close() {
      controlPlane.stop();
      listeners.clear();
      return Promise.resolve();
    },
  };
}
