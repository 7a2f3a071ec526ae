import { memoize } from '../../../../base/memoize.ts';
import { beforeEdits } from '../../../../cluster/node-places.ts';
import type { View } from '../../../../cluster/view.ts';
import type { Node, Pod, PodSpec, SpreadConstraint } from '../../../../model/records.ts';
import { matchesSelector } from '../../../../model/selectors/label-selector.ts';
import { selectionId } from '../../../../model/selectors/node-selector.ts';
import type { Blocker, SpreadCounts } from '../../blocker.ts';
import { addCount } from '../../counts.ts';
import { unread } from '../../gap.ts';
import { selectedAmong } from '../../node-subsets.ts';
import { strongest, type Effect, type Filter, type PodChange } from '../../plugin.ts';
import { inclusionOf, Peers, policiesOf } from './counting.ts';

interface Scope {
  readonly includes: (node: Node) => boolean;
  readonly domains: ReadonlySet<string>;
}

function isHard(constraint: SpreadConstraint): boolean {
  return constraint.whenUnsatisfiable === 'DoNotSchedule';
}

/** The topology keys of the constraints that can keep the pod off a node. */
const hardSpreadKeys = memoize(({ fields }: PodSpec): readonly string[] =>
  (fields.topologySpreadConstraints ?? []).filter(isHard).map(({ topologyKey = '' }) => topologyKey),
);

/** Many workloads have the same scope, and finding its domains means a pass over every node. */
const scopesOf = memoize((_nodes: readonly Node[]) => new Map<string, Scope>());

/** For each constraint, all that its scope depends on but the pod's pin. */
const scopeIds = memoize((spec: PodSpec): readonly string[] =>
  (spec.fields.topologySpreadConstraints ?? []).map((constraint) => {
    const [honoursTaints, honoursAffinity] = policiesOf(constraint);
    return JSON.stringify([
      constraint.topologyKey,
      hardSpreadKeys(spec),
      honoursAffinity && selectionId(spec),
      honoursTaints && spec.tolerations,
    ]);
  }),
);

function scopeOf(all: readonly Node[], pod: Pod, constraint: SpreadConstraint, index: number): Scope {
  const { topologyKey = '' } = constraint;
  const [honoursTaints, honoursAffinity] = policiesOf(constraint);
  const nodes = honoursTaints ? all : beforeEdits(all);
  const id = `${scopeIds(pod.spec)[index]}${honoursAffinity ? (pod.pinnedTo ?? '') : ''}`;
  const known = scopesOf(nodes).get(id);
  if (known) return known;
  const includes = inclusionOf(pod, constraint, hardSpreadKeys(pod.spec));
  const selected = honoursAffinity ? selectedAmong(nodes, pod.spec) : nodes;
  const scope = {
    includes,
    domains: new Set(selected.filter(includes).map((node) => node.labels[topologyKey] ?? '')),
  };
  scopesOf(nodes).set(id, scope);
  return scope;
}

/** One constraint, with the pods that it counts in each domain. */
class Skew {
  readonly #key: string;
  readonly #scope: Scope;
  readonly #peers: Peers;
  readonly #unlabelled: Blocker;
  /** How far above the minimum a domain may be before the pod comes. */
  readonly #slack: number;
  readonly #counts = new Map<string, number>();
  /** How many domains have each count, so that the minimum needs no pass over them. */
  readonly #histogram = new Map<number, number>();
  readonly #overfull = new Map<string, Blocker>();
  #spread: SpreadCounts;

  constructor(view: View, pod: Pod, constraint: SpreadConstraint, index: number) {
    const { topologyKey = '', maxSkew = 1 } = constraint;
    this.#key = topologyKey;
    this.#scope = scopeOf(view.nodes, pod, constraint, index);
    this.#peers = new Peers(pod, constraint);
    this.#unlabelled = { type: 'spread-label', index, topologyKey };
    this.#slack = maxSkew - Number(matchesSelector(this.#peers.selector, pod.labels));
    const { domains } = this.#scope;
    this.#spread = { index, constraint, domains, counts: this.#counts, minimum: 0 };
    addCount(this.#histogram, 0, domains.size);
    if (!view.isComplete('Pod', pod.namespace)) return;
    for (const node of this.#peers.nodesIn(view)) if (this.#scope.includes(node)) this.#count(node, 1);
    this.#findMinimum();
  }

  #count(node: Node, amount: number): void {
    const count = addCount(this.#counts, node.labels[this.#key] ?? '', amount);
    addCount(this.#histogram, count - amount, -1);
    addCount(this.#histogram, count, 1);
  }

  #findMinimum(): void {
    const { index, constraint, domains, counts } = this.#spread;
    const minimum = domains.size < (constraint.minDomains ?? 1) ? 0 : Math.min(...this.#histogram.keys());
    this.#spread = { index, constraint, domains, counts, minimum };
  }

  update(change: PodChange): Effect {
    if (!this.#peers.includes(change) || !this.#scope.includes(change.node)) return 'none';
    const before = this.#spread.minimum;
    this.#count(change.node, change.count);
    this.#findMinimum();
    this.#overfull.clear();
    return change.count < 0 || this.#spread.minimum > before ? 'opens' : 'closes';
  }

  test(node: Node): Blocker | undefined {
    const domain = node.labels[this.#key];
    if (domain === undefined) return this.#unlabelled;
    const count = this.#counts.get(domain) ?? 0;
    if (count <= this.#spread.minimum + this.#slack) return undefined;
    let blocker = this.#overfull.get(domain);
    if (!blocker)
      this.#overfull.set(domain, (blocker = { type: 'spread-skew', spread: this.#spread, domain, count }));
    return blocker;
  }
}

export const filter: Filter = {
  reads: { pod: ['spec', 'pinnedTo', 'namespace', 'labels'] },
  prepare(pod, view) {
    const constraints = pod.spec.fields.topologySpreadConstraints;
    if (!constraints?.some(isHard)) return {};
    const skews = constraints.flatMap((each, index) =>
      isHard(each) ? [new Skew(view, pod, each, index)] : [],
    );
    const seesPods = view.isComplete('Pod', pod.namespace);
    return {
      test({ node }) {
        let blockers: Blocker[] | undefined;
        for (const skew of skews) {
          const blocker = skew.test(node);
          if (blocker) (blockers ??= []).push(blocker);
        }
        return blockers;
      },
      update: seesPods
        ? (change) => skews.reduce<Effect>((effect, skew) => strongest(effect, skew.update(change)), 'none')
        : undefined,
      notChecked: seesPods ? [] : [unread('Pod', 'topology-spread')],
    };
  },
};
