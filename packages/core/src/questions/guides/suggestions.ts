import { compareText } from '../../base/compare.ts';
import { groupsOf } from '../../base/grouping.ts';
import { memoize } from '../../base/memoize.ts';
import { nodeGroupsOf } from '../../cluster/node-groups.ts';
import type { Node } from '../../model/records.ts';
import type { Taint } from '../../model/taint.ts';
import { CATALOGUE, knownTaint } from '../../providers/catalogue/index.ts';
import { ZONE_LABEL } from '../../simulation/plan/choose-nodes.ts';
import type { KeySuggestion, LabelSuggestion } from '../../reports/schemas/guides.ts';

const MOST_VALUES = 50;

/** The keys in use, commonest first, then the well-known ones. */
export const keySuggestions = memoize((nodes: readonly Node[]): readonly KeySuggestion[] => {
  const used = new Map<string, { sample: Taint; nodes: number; values: Set<string> }>();
  for (const group of nodeGroupsOf(nodes)) {
    for (const [index, taint] of group.taints.entries()) {
      const entry = used.get(taint.key) ?? { sample: taint, nodes: 0, values: new Set() };
      if (group.taints.findIndex(({ key }) => key === taint.key) === index) entry.nodes += group.nodes.length;
      if (taint.value && entry.values.size < MOST_VALUES) entry.values.add(taint.value);
      used.set(taint.key, entry);
    }
  }
  const inUse = [...used]
    .map(([key, entry]) => ({
      key,
      nodes: entry.nodes,
      values: [...entry.values],
      meaning: knownTaint(entry.sample)?.meaning,
    }))
    .toSorted((a, b) => b.nodes - a.nodes || compareText(a.key, b.key));
  const wellKnown = CATALOGUE.filter(({ key }) => !key.includes('*') && !used.has(key)).map(
    ({ key, value, meaning }) => ({
      key,
      nodes: 0,
      values: value ? [value] : [],
      meaning,
    }),
  );
  return [...inUse, ...wellKnown];
});

/** The labels that tell some nodes from the rest, commonest first. */
export const labelSuggestions = memoize((nodes: readonly Node[]): readonly LabelSuggestion[] => {
  const counts = new Map<string, number>();
  for (const { labels } of nodes) {
    for (const [key, value] of Object.entries(labels)) {
      const label = `${key}=${value}`;
      if (key !== 'kubernetes.io/hostname') counts.set(label, (counts.get(label) ?? 0) + 1);
    }
  }
  return [...counts]
    .flatMap(([label, count]) => (count < nodes.length ? [{ label, nodes: count }] : []))
    .toSorted((a, b) => b.nodes - a.nodes || compareText(a.label, b.label));
});

export function zoneSuggestions(nodes: readonly Node[]): { name: string; nodes: number }[] {
  const zones = nodes.flatMap(({ labels }) => labels[ZONE_LABEL] || []);
  return groupsOf(zones.toSorted(compareText), String).map((same) => ({ name: same[0], nodes: same.length }));
}
