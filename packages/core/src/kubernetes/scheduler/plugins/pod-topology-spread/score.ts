import type { View } from '../../../../cluster/view.ts';
import type { Node, Pod, SpreadConstraint } from '../../../../model/records.ts';
import { addCount } from '../../counts.ts';
import { MAX_SCORE, type NodeInfo, type PodChange, type Score } from '../../plugin.ts';
import { inclusionOf, Peers } from './counting.ts';
import { defaultConstraints, HOSTNAME } from './default-constraints.ts';

/** The penalty of a node that lacks a key which the pod's own constraints name. */
const IGNORED = -Infinity;

interface Crowding {
  /** Adds each node's penalty. `scored` of the nodes are not ignored. */
  readonly add: (nodes: readonly NodeInfo[], penalties: Float64Array, scored: number) => void;
  readonly update: (change: PodChange) => void;
}

/** A pod counts for more where there are many domains, each of which holds few. */
function weightOf(domains: number): number {
  return Math.log(domains + 2);
}

/** A node's own pods are counted, whatever the policies say. */
function onHosts(peers: Peers, placed: readonly Node[], { maxSkew = 1 }: SpreadConstraint): Crowding {
  const counts = new Map<Node, number>();
  for (const node of placed) addCount(counts, node, 1);
  return {
    add(nodes, penalties, scored) {
      const weight = weightOf(scored);
      nodes.forEach(({ node }, index) => {
        if (node.labels[HOSTNAME] === undefined) return;
        penalties[index] = (penalties[index] ?? 0) + ((counts.get(node) ?? 0) * weight + (maxSkew - 1));
      });
    },
    update(change) {
      if (peers.includes(change)) addCount(counts, change.node, change.count);
    },
  };
}

function inDomains(
  peers: Peers,
  placed: readonly Node[],
  { topologyKey = '', maxSkew = 1 }: SpreadConstraint,
  includes: (node: Node) => boolean,
): Crowding {
  const domains = new Map<string, { count: number; round: number }>();
  const domainOf = (value = ''): { count: number; round: number } => {
    let domain = domains.get(value);
    if (!domain) domains.set(value, (domain = { count: 0, round: 0 }));
    return domain;
  };
  for (const node of placed) if (includes(node)) domainOf(node.labels[topologyKey]).count++;
  let round = 0;
  return {
    add(nodes, penalties) {
      let size = 0;
      round++;
      const counts = nodes.map(({ node }, index) => {
        const value = node.labels[topologyKey];
        const domain = domainOf(value);
        // The nodes without the label make one more domain, but get no penalty.
        if (domain.round !== round && penalties[index] !== IGNORED) [domain.round, size] = [round, size + 1];
        return value === undefined ? -1 : domain.count;
      });
      const weight = weightOf(size);
      counts.forEach((count, index) => {
        if (count >= 0) penalties[index] = (penalties[index] ?? 0) + (count * weight + (maxSkew - 1));
      });
    },
    update(change) {
      if (peers.includes(change) && includes(change.node))
        domainOf(change.node.labels[topologyKey]).count += change.count;
    },
  };
}

function crowdingsOf(
  view: View,
  pod: Pod,
  constraints: readonly SpreadConstraint[],
  keys: readonly string[],
): Crowding[] {
  // The default constraints share a selector.
  const found = new Map<unknown, readonly Node[]>();
  return constraints.map((constraint) => {
    const peers = new Peers(pod, constraint);
    const placed = found.get(peers.selector) ?? peers.nodesIn(view);
    found.set(peers.selector, placed);
    return constraint.topologyKey === HOSTNAME
      ? onHosts(peers, placed, constraint)
      : inDomains(peers, placed, constraint, inclusionOf(pod, constraint, keys));
  });
}

/** Turns penalties into scores: the least crowded node gets the most. */
function normalize(scores: Float64Array, length: number): void {
  let [lowest, highest] = [Infinity, 0];
  for (let index = 0; index < length; index++) {
    const penalty = (scores[index] = Math.round(scores[index] ?? 0));
    if (penalty !== IGNORED && penalty < lowest) lowest = penalty;
    if (penalty > highest) highest = penalty;
  }
  for (let index = 0; index < length; index++) {
    const penalty = scores[index] ?? 0;
    if (penalty === IGNORED) scores[index] = 0;
    else if (highest === 0) scores[index] = MAX_SCORE;
    else scores[index] = Math.floor((MAX_SCORE * (highest + lowest - penalty)) / highest);
  }
}

export const score: Score = {
  reads: { pod: ['spec', 'pinnedTo', 'namespace', 'labels', 'owner'], kinds: ['Service'] },
  weight: 2,
  prepare(pod, view) {
    const own = pod.spec.fields.topologySpreadConstraints?.filter(
      ({ whenUnsatisfiable }) => whenUnsatisfiable === 'ScheduleAnyway',
    );
    const constraints = own ?? defaultConstraints(view, pod);
    if (constraints.length === 0) return undefined;
    const keys = own?.map(({ topologyKey = '' }) => topologyKey) ?? [];
    const crowdings = crowdingsOf(view, pod, constraints, keys);
    return {
      score(nodes, scores) {
        let [index, scored] = [0, 0];
        for (const { node } of nodes) {
          let isLabelled = true;
          for (const key of keys) if (node.labels[key] === undefined) isLabelled = false;
          scores[index++] = isLabelled ? 0 : IGNORED;
          if (isLabelled) scored++;
        }
        for (const { add } of crowdings) add(nodes, scores, scored);
        normalize(scores, nodes.length);
      },
      update(change) {
        for (const { update } of crowdings) update(change);
      },
    };
  },
};
