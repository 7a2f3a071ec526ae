import type { Judgement, SpreadCounts } from '../kubernetes/scheduler/index.ts';
import { usableNodes } from './reach.ts';

/** The domains that hold a spread's minimum down although the pod may use none of their nodes. */
export function unusableDomains({ view, pod }: Judgement, spread: SpreadCounts): string[] {
  const { constraint, domains, counts, minimum } = spread;
  const usable = new Set(usableNodes(view, pod).map(({ labels }) => labels[constraint.topologyKey ?? '']));
  return [...domains].filter((domain) => !usable.has(domain) && (counts.get(domain) ?? 0) === minimum);
}
