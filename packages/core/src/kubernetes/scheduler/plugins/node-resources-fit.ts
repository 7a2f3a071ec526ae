import { compareText } from '../../../base/compare.ts';
import { memoize } from '../../../base/memoize.ts';
import { beforeEdits } from '../../../cluster/node-places.ts';
import { withImpliedNeeds } from '../../../cluster/projection/pod-defaults.ts';
import { requestsAssuming } from '../../../cluster/projection/pod-requests.ts';
import type { Node, PodSpec } from '../../../model/records.ts';
import type { Blocker } from '../blocker.ts';
import { MAX_SCORE, type Filter, type Plugin, type Score } from '../plugin.ts';
import { gap, unreadOf, type Gap } from '../gap.ts';
import { classServing } from './dynamic-resources/pod-claims.ts';

const FIRST = ['ephemeral-storage', 'memory', 'cpu'];

/** Zero requests are not here, so they pass even on an overcommitted node. */
const wantsOf = memoize(({ requests }: PodSpec): readonly { resource: string; requested: number }[] =>
  Object.entries(requests)
    .toSorted(([a], [b]) => FIRST.indexOf(b) - FIRST.indexOf(a) || compareText(a, b))
    .map(([resource, requested]) => ({ resource, requested })),
);

const unsizedNodes = memoize((nodes: readonly Node[]): readonly Gap[] => {
  const names = nodes.filter((node) => !node.allocatable && node.origin).map((node) => node.name);
  return names.length > 0 ? [gap({ type: 'unsized-nodes', nodes: names })] : [];
});

const filter: Filter = {
  reads: { pod: ['requests'], kinds: ['DeviceClass'] },
  reportsAll: true,
  prepare({ spec }, view) {
    const wants = wantsOf(spec);
    return {
      test({ node: { allocatable: sizes, origin }, load: { pods, requests: used } }) {
        // To the scheduler a missing size is zero. In a file, it may only have been left out.
        if (!sizes && origin) return undefined;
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
          // DynamicResources judges a resource that a DeviceClass serves and the node lacks.
          if (requested > free && (allocatable > 0 || classServing(view, resource) === undefined))
            (blockers ??= []).push({ type: 'resource', resource, requested, free, allocatable });
        }
        return blockers;
      },
      notChecked: [...unsizedNodes(beforeEdits(view.nodes)), ...unreadOf(view, ['Pod'], 'room')],
    };
  },
};

function freeShare(requested: number, size: number): number {
  return requested >= size ? 0 : Math.floor(((size - requested) * MAX_SCORE) / size);
}

/** The default strategy, LeastAllocated: the mean of the shares of cpu and memory that would be left. */
const score: Score = {
  reads: { pod: ['spec'] },
  weight: 1,
  prepare({ spec }) {
    // Pod-level requests count for a placed pod, but 1.34 scores a new one by its containers alone.
    const { cpu = 0, memory = 0 } = spec.fields.resources?.requests
      ? requestsAssuming({ ...withImpliedNeeds(spec.fields), resources: undefined }, ['cpu', 'memory'])
      : spec.scoredRequests;
    return {
      score({ indexes, cpuSize, memorySize, scoredCpu, scoredMemory }, scores) {
        let at = 0;
        for (const index of indexes) {
          const cores = cpuSize[index] ?? 0;
          const bytes = memorySize[index] ?? 0;
          const sum =
            freeShare((scoredCpu[index] ?? 0) + cpu, cores) +
            freeShare((scoredMemory[index] ?? 0) + memory, bytes);
          scores[at++] = cores > 0 && bytes > 0 ? sum >> 1 : sum;
        }
      },
    };
  },
};

export const nodeResourcesFit: Plugin = { name: 'NodeResourcesFit', filter, score };
