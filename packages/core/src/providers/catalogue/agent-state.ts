import type { View } from '../../cluster/view.ts';
import { workloadsOf, type Workload } from '../../cluster/workloads.ts';
import { refOf, type ObjectRef } from '../../model/object.ts';
import type { Node, Pod } from '../../model/records.ts';
import type { Taint } from '../../model/taint.ts';
import { describeTaint } from './category.ts';
import type { Agent } from './known-taint.ts';

export interface AgentState {
  /**
   * `missing`: installed, with no pod on this node. `absent`: nowhere in a complete source. `not-found`: not in
   * what was read, or it may run outside the cluster. `unknown`: nothing says which agent clears the taint.
   */
  readonly state: 'ready' | 'not-ready' | 'missing' | 'absent' | 'not-found' | 'unknown';
  /** Reads in the middle of a sentence: `the Cilium agent`. */
  readonly agent: string | undefined;
  readonly workload?: ObjectRef;
  readonly pod?: ObjectRef;
  /** A clause that names no node, so that nodes with one cause can share it: `the Cilium agent is not installed`. */
  readonly detail: string;
  /** Whether removing the taint by hand is sound advice. */
  readonly removable: boolean;
}

const NAME_LABELS = ['k8s-app', 'app', 'app.kubernetes.io/name'];

function isAgent(workload: Workload, { pattern, scope }: Agent): boolean {
  // A node agent's operator can carry the same labels, but it is never a DaemonSet.
  if (scope === 'node' && workload.kind !== 'DaemonSet' && workload.kind !== 'Pod') return false;
  const labels = workload.controller?.template.metadata?.labels ?? workload.podGroups[0]?.[0]?.labels;
  return pattern.test(workload.name) || NAME_LABELS.some((key) => pattern.test(labels?.[key] ?? ''));
}

interface Installed {
  readonly workloads: readonly Workload[];
  /** By node name, or under the empty string for a controller. A Ready pod wins. */
  readonly pods: ReadonlyMap<string, Pod>;
}

const installedAgents = (): Map<Agent, Installed> => new Map();

function findInstalled(view: View, agent: Agent): Installed {
  const known = view.memo(installedAgents).get(agent);
  if (known) return known;
  const workloads = workloadsOf(view).filter((workload) => isAgent(workload, agent));
  const pods = new Map<string, Pod>();
  for (const pod of workloads.flatMap(({ podGroups }) => podGroups.flat())) {
    const place = agent.scope === 'cluster' ? '' : (pod.nodeName ?? pod.pinnedTo);
    if (place !== undefined && !pods.get(place)?.ready) pods.set(place, pod);
  }
  view.memo(installedAgents).set(agent, { workloads, pods });
  return { workloads, pods };
}

function stateOf(view: View, node: Node, agent: Agent): Omit<AgentState, 'agent'> {
  const { name, scope } = agent;
  const { workloads, pods } = findInstalled(view.common, agent);
  const [first] = workloads;
  const workload = first && { workload: refOf(first) };
  const pod = pods.get(scope === 'node' ? node.name : '');
  const where = scope === 'node' ? ' on the node' : '';
  if (pod) {
    const detail = `${name} is ${pod.ready ? 'Ready' : 'not ready'}${where}`;
    // A controller that runs and has not cleared its taint still has work to do on the node.
    const removable = pod.ready && scope === 'node';
    return { ...workload, state: pod.ready ? 'ready' : 'not-ready', pod: refOf(pod), detail, removable };
  }
  if (first && view.isComplete('Pod', first.namespace)) {
    return { ...workload, state: 'missing', detail: `${name} has no pod${where}`, removable: false };
  }
  if (!first && scope === 'node' && view.isComplete('Pod') && view.isComplete('DaemonSet')) {
    return { state: 'absent', detail: `${name} is not installed`, removable: true };
  }
  const read = view.settings.source === 'files' ? 'this dump' : 'what could be read';
  const elsewhere = scope === 'cluster' ? ', and may run outside the cluster' : '';
  return {
    ...workload,
    state: 'not-found',
    detail: `${name} was not found in ${read}${elsewhere}`,
    removable: false,
  };
}

/** The agent that should clear a start-up taint from this node. Nothing for any other taint. */
export function agentState(view: View, node: Node, taint: Taint): AgentState | undefined {
  const entry = describeTaint(view, taint, node);
  if (entry?.category !== 'start-up') return undefined;
  if (entry.agent) return { agent: entry.agent.name, ...stateOf(view, node, entry.agent) };
  return {
    state: 'unknown',
    agent: undefined,
    detail: 'the agent that should clear it is not known',
    removable: false,
  };
}
