import type { View } from '../../../../cluster/view.ts';
import type { Node, Pod, SpreadConstraint } from '../../../../model/records.ts';
import { domainsOf, indexOfNode, type Domains } from '../../node-info.ts';
import { MAX_SCORE, type Score } from '../../plugin.ts';
import { inclusionOf, Peers } from './counting.ts';
import { defaultConstraints, HOSTNAME } from './default-constraints.ts';

/** The penalty of a node that lacks a key which the pod's own constraints name. */
const IGNORED = -Infinity;

/** One constraint, with the pods that it counts in each domain. */
class Crowding {
  readonly peers: Peers;
  readonly #view: View;
  readonly #maxSkew: number;
  /** Then each node is a domain, and its own pods count whatever the policies say. */
  readonly #isByHost: boolean;
  readonly #includes: (node: Node) => boolean;
  readonly #domains: Domains;
  readonly #counts: Int32Array;

  constructor(view: View, pod: Pod, constraint: SpreadConstraint, keys: readonly string[]) {
    const { topologyKey = '', maxSkew = 1 } = constraint;
    this.peers = new Peers(pod, constraint);
    this.#view = view;
    this.#maxSkew = maxSkew;
    this.#isByHost = topologyKey === HOSTNAME;
    this.#includes = inclusionOf(pod, constraint, keys);
    this.#domains = domainsOf(view, topologyKey);
    this.#counts = new Int32Array(this.#isByHost ? view.nodes.length : this.#domains.numbers.size + 1);
  }

  count(node: Node, amount: number): void {
    if (!this.#isByHost && !this.#includes(node)) return;
    const index = indexOfNode(this.#view, node);
    const slot = this.#isByHost ? index : (this.#domains.ofNode[index] ?? 0);
    this.#counts[slot] = (this.#counts[slot] ?? 0) + amount;
  }

  /** Among the nodes that are not ignored. Those without the label make one more domain. */
  #domainCount(indexes: readonly number[], penalties: Float64Array): number {
    const { ofNode } = this.#domains;
    const seen = this.#isByHost ? undefined : new Uint8Array(this.#counts.length);
    let size = 0;
    for (let at = 0; at < indexes.length; at++) {
      const domain = ofNode[indexes[at] ?? 0] ?? 0;
      if (penalties[at] === IGNORED || seen?.[domain]) continue;
      if (seen) seen[domain] = 1;
      size++;
    }
    return size;
  }

  addTo(penalties: Float64Array, indexes: readonly number[]): void {
    // A pod counts for more where there are many domains, each of which holds few.
    const weight = Math.log(this.#domainCount(indexes, penalties) + 2);
    const { ofNode } = this.#domains;
    for (let at = 0; at < indexes.length; at++) {
      const index = indexes[at] ?? 0;
      const domain = ofNode[index] ?? 0;
      const count = this.#counts[this.#isByHost ? index : domain] ?? 0;
      if (domain > 0) penalties[at] = (penalties[at] ?? 0) + (count * weight + (this.#maxSkew - 1));
    }
  }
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
    const crowding = new Crowding(view, pod, constraint, keys);
    const { peers } = crowding;
    const placed = found.get(peers.selector) ?? peers.nodesIn(view);
    found.set(peers.selector, placed);
    for (const node of placed) crowding.count(node, 1);
    return crowding;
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
    const needed = keys.map((key) => domainsOf(view, key).ofNode);
    return {
      score({ indexes }, scores) {
        scores.fill(0, 0, indexes.length);
        for (const ofNode of needed)
          for (const [at, index] of indexes.entries()) if (ofNode[index] === 0) scores[at] = IGNORED;
        for (const crowding of crowdings) crowding.addTo(scores, indexes);
        normalize(scores, indexes.length);
      },
      update(change) {
        for (const crowding of crowdings)
          if (crowding.peers.includes(change)) crowding.count(change.node, change.count);
      },
    };
  },
};
