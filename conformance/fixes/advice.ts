import { answer, formatTaint, type View } from '@taintmap/core';
import { controlPlaneMove, dedicate } from '@taintmap/core/guides';
import type { TestCluster } from '@taintmap/test-cluster';
import { askTaintmap } from '../product.ts';
import { readView } from '../read-view.ts';
import type { FixCase } from './cases.ts';

/** What taintmap tells someone to run, and what it says will come of that. */
export interface Advice {
  readonly summary: string;
  readonly commands: readonly string[];
  /** Undefined where it does not commit itself. */
  readonly completes: boolean | undefined;
}

interface Explained {
  readonly namespace: string;
  readonly fixes: readonly {
    readonly summary: string;
    readonly commands: readonly string[];
    readonly rollout?: { readonly outcome: string };
  }[];
}

function bestFix(explained: readonly Explained[], { namespace }: FixCase): Advice | undefined {
  const fix = explained.find((each) => each.namespace === namespace)?.fixes[0];
  const outcome = fix?.rollout?.outcome ?? 'unknown';
  return fix && { ...fix, completes: outcome === 'unknown' ? undefined : outcome === 'completes' };
}

function dedication(view: View, { namespace, manifest, chosen }: FixCase): Advice {
  const nodes = chosen.flatMap((name) => view.node(name) ?? []);
  const workload = { kind: manifest.kind, namespace, name: manifest.metadata.name };
  const [key, value] = ['dedicated', namespace];
  const guide = answer(dedicate(view, { nodes, workload, key, value, destination: undefined }));
  // The page stages this step as a plan.
  const taint = `kubectl taint nodes ${chosen.join(' ')} ${formatTaint({ key, value, effect: 'NoSchedule' })}`;
  return {
    summary: guide.obstacle ?? '',
    commands: [guide.labelCommand, guide.patchCommand, taint].flatMap((command) => command ?? []),
    completes: guide.replicas.placed === guide.replicas.wanted,
  };
}

/** For each case, from the cluster as it is now. */
export async function adviceFor(
  cluster: TestCluster,
  cases: readonly FixCase[],
): Promise<(Advice | undefined)[]> {
  const source = ['--kubeconfig', cluster.kubeconfig, '--context', cluster.context];
  const { pods } = await askTaintmap<{ pods: Explained[] }>('explain', ...source);
  const view = await readView(cluster);
  const steps = answer(controlPlaneMove(view, undefined)).workloads.items;
  return cases.map((each) => {
    if (each.advice === 'best fix') return bestFix(pods, each);
    if (each.advice === 'dedicate guide') return dedication(view, each);
    const { command, cautions = [] } =
      steps.find(({ workload }) => workload.namespace === each.namespace) ?? {};
    const completes = !cautions.some((caution) => caution.startsWith('Its rollout would stall'));
    return command === undefined
      ? undefined
      : { summary: cautions.join(' '), commands: [command], completes };
  });
}
