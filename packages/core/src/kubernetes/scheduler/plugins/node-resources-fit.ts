import { compareText } from '../../../base/compare.ts';
import { memoize } from '../../../base/memoize.ts';
import { counted, listed } from '../../../base/text/phrases.ts';
import type { Node, PodSpec } from '../../../model/records.ts';
import type { Blocker } from '../blocker.ts';
import type { Filter } from '../filter.ts';
import { unreadOf } from '../unread.ts';

const FIRST = ['ephemeral-storage', 'memory', 'cpu'];

/** Zero requests are not here, so they pass even on an overcommitted node. */
const wantsOf = memoize(({ requests }: PodSpec): readonly { resource: string; requested: number }[] =>
  Object.entries(requests)
    .toSorted(([a], [b]) => FIRST.indexOf(b) - FIRST.indexOf(a) || compareText(a, b))
    .map(([resource, requested]) => ({ resource, requested })),
);

const unsizedNodes = memoize((nodes: readonly Node[]): readonly string[] => {
  const names = nodes.filter((node) => !node.allocatable && node.origin).map((node) => node.name);
  return names.length > 0
    ? [`Resources: the files give no size for ${counted(names.length, 'node')} (${listed(names)}).`]
    : [];
});

export const nodeResourcesFit: Filter = {
  name: 'NodeResourcesFit',
  reportsAll: true,
  prepare({ spec }, view) {
    const wants = wantsOf(spec);
    return {
      test({ name, allocatable: sizes, origin }) {
        // To the scheduler a missing size is zero. In a file, it may only have been left out.
        if (!sizes && origin) return undefined;
        const { pods, requests: used } = view.loadOn(name);
        let blockers: Blocker[] | undefined;
        const slots = sizes?.pods ?? (origin ? Infinity : 0);
        if (pods >= slots) {
          blockers = [
            {
              type: 'resource',
              resource: 'pods',
              requested: 1,
              free: slots - pods,
              allocatable: slots,
            },
          ];
        }
        for (const { resource, requested } of wants) {
          const allocatable = sizes?.[resource] ?? 0;
          const free = allocatable - (used[resource] ?? 0);
          if (requested > free)
            (blockers ??= []).push({ type: 'resource', resource, requested, free, allocatable });
        }
        return blockers;
      },
      notChecked: [...unsizedNodes(view.nodes), ...unreadOf(view, ['Pod'], 'Room left on each node')],
    };
  },
};
