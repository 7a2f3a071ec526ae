import type { View } from '../../../../cluster/view.ts';
import type { Node, Pod } from '../../../../model/records.ts';
import { reaches } from '../../../devices/inventory.ts';
import type { Blocker } from '../../blocker.ts';
import { gap, unread, type Gap } from '../../gap.ts';
import { unlessEmpty, type Plugin, type Prepared, type Reads } from '../../plugin.ts';
import { outcomesOf, type Outcome } from './outcomes.ts';
import { claimsOf, extendedClaims } from './pod-claims.ts';
import { reserved } from './reserve.ts';
import { prepareScore } from './score.ts';

/** Files that name no claim or rule may come from a cluster that has none. A refused list says nothing. */
function unreadUse(view: View, claim: string | undefined): Gap[] {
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
  const open = [...claims.filter((claim) => !allocated.includes(claim)), ...extended];
  const name = open[0]?.name;
  const outcomes = view.isComplete('ResourceSlice') ? outcomesOf(view, open) : undefined;
  // Once the scheduler has any claim to see to, it seeks devices even for what a device plugin provides.
  const seeksOn = ({ allocatable }: Node): boolean =>
    name !== undefined &&
    (pod.spec.fields.resourceClaims !== undefined || extended.some((each) => !allocatable?.[each.name]));
  const outcomeOn = (node: Node): Outcome | undefined => (seeksOn(node) ? outcomes?.(node) : undefined);
  const elsewhere = (node: Node): Blocker[] =>
    allocated.flatMap(({ name: claim, stored }): Blocker[] => {
      const nodeSelector = stored?.status?.allocation?.nodeSelector;
      return nodeSelector && !reaches({ nodeSelector }, node) ? [{ type: 'devices-elsewhere', claim }] : [];
    });
  const unreadKinds = unreadUse(view, name);
  return {
    test({ node }) {
      const outcome = outcomeOn(node);
      // An error is told by `caveats`, and comes before any blocker.
      if (outcome?.allocation.type === 'error') return undefined;
      return allocated.length > 0
        ? unlessEmpty([...(outcome?.shortage ?? []), ...elsewhere(node)])
        : outcome?.shortage;
    },
    notChecked: gaps,
    caveats(node) {
      if (!seeksOn(node)) return {};
      const allocation = outcomeOn(node)?.allocation;
      if (!allocation) return { gaps: [unread('ResourceSlice', 'devices', name)] };
      if (allocation.type === 'error')
        return { error: `running "DynamicResources" filter plugin: ${allocation.message}` };
      return {
        gaps: allocation.type === 'unknown' ? [gap({ type: 'devices', why: allocation.why })] : unreadKinds,
      };
    },
    reserve(node, bound) {
      const allocation = outcomeOn(node)?.allocation;
      const picks = allocation?.type === 'allocated' ? allocation.picks : [];
      return [
        ...allocated.map((claim) => reserved(view, bound, claim)),
        ...open.flatMap((claim, index) => (picks[index] ? [reserved(view, bound, claim, picks[index])] : [])),
      ];
    },
  };
}

const reads: Reads = {
  pod: ['requests', 'deviceClaims'],
  kinds: ['ResourceClaim', 'ResourceClaimTemplate', 'ResourceSlice', 'DeviceClass', 'DeviceTaintRule'],
};

export const dynamicResources: Plugin = {
  name: 'DynamicResources',
  filter: { reads, prepare },
  score: { reads, weight: 2, prepare: prepareScore },
};
