import { memoize } from '../../../../base/memoize.ts';
import type { View } from '../../../../cluster/view.ts';
import type { Node, Pod } from '../../../../model/records.ts';
import { inventoryOf, reaches } from '../../../devices/inventory.ts';
import type { Blocker } from '../../blocker.ts';
import { gap, unread, type Gap } from '../../gap.ts';
import { unlessEmpty, type Plugin, type Prepared } from '../../plugin.ts';
import { allocate, type Allocation } from './allocator.ts';
import { claimsOf, extendedClaims, type PodClaim } from './pod-claims.ts';
import { reserved } from './reserve.ts';
import { shortageOf } from './shortage.ts';

/** Of the search for one pod, shared evenly among the nodes. */
const MOST_STEPS = 1_000_000;
const MOST_STEPS_ON_A_NODE = 20_000;

/** Files that name no claim or rule may come from a cluster that has none. A refused list says nothing. */
function unreadUse(view: View, claim: string): Gap[] {
  return (['ResourceClaim', 'DeviceTaintRule'] as const)
    .filter((kind) => !view.isComplete(kind))
    .filter((kind) => view.settings.source === 'live' || view.coverage(kind).state === 'partial')
    .map((kind) => unread(kind, 'devices', claim));
}

function prepare(pod: Pod, view: View): Prepared {
  const extended = extendedClaims(view, pod);
  if (!pod.spec.fields.resourceClaims && extended.length === 0) return {};
  const { claims, gaps, rejection } = claimsOf(view, pod);
  if (rejection) return { rejection };
  const allocated = claims.filter(({ stored }) => stored?.status?.allocation);
  const open = claims.filter((claim) => !allocated.includes(claim));
  const openOn = ({ allocatable }: Node): PodClaim[] => [
    ...open,
    ...extended.filter(({ name }) => !allocatable?.[name]),
  ];
  const inventory = inventoryOf(view);
  const steps = Math.min(MOST_STEPS_ON_A_NODE, MOST_STEPS / view.nodes.length);
  const allocationOn = memoize((node: Node): Allocation | undefined =>
    view.isComplete('ResourceSlice') ? allocate(view, openOn(node), inventory.on(node), steps) : undefined,
  );
  const blockersOn = memoize((node: Node): readonly Blocker[] | undefined =>
    unlessEmpty([
      ...(allocationOn(node)?.type === 'refused' ? shortageOf(view, openOn(node), inventory.on(node)) : []),
      ...allocated.flatMap(({ name, stored }): Blocker[] => {
        const nodeSelector = stored?.status?.allocation?.nodeSelector;
        return nodeSelector && !reaches({ nodeSelector }, node)
          ? [{ type: 'devices-elsewhere', claim: name }]
          : [];
      }),
    ]),
  );
  return {
    test: ({ node }) => blockersOn(node),
    notChecked: gaps,
    caveats(node) {
      const [{ name } = { name: undefined }] = openOn(node);
      if (name === undefined) return {};
      const allocation = allocationOn(node);
      if (!allocation) return { gaps: [unread('ResourceSlice', 'devices', name)] };
      if (allocation.type === 'error')
        return { error: `running "DynamicResources" filter plugin: ${allocation.message}` };
      return {
        gaps:
          allocation.type === 'unknown'
            ? [gap({ type: 'devices', why: allocation.why })]
            : unreadUse(view, name),
      };
    },
    reserve(node, bound) {
      const allocation = allocationOn(node);
      const picks = allocation?.type === 'allocated' ? allocation.picks : [];
      return [
        ...allocated.map((claim) => reserved(view, bound, claim)),
        ...openOn(node).flatMap((claim, index) =>
          picks[index] ? [reserved(view, bound, claim, picks[index])] : [],
        ),
      ];
    },
  };
}

export const dynamicResources: Plugin = {
  name: 'DynamicResources',
  filter: {
    reads: {
      pod: ['requests', 'deviceClaims'],
      kinds: ['ResourceClaim', 'ResourceClaimTemplate', 'ResourceSlice', 'DeviceClass', 'DeviceTaintRule'],
    },
    prepare,
  },
};
