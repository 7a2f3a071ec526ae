import type { View } from '../../../../cluster/view.ts';
import { nameKey } from '../../../../model/object.ts';
import { blockingTaints } from '../../../../model/taints/matching.ts';
import { holdersOf, isOffered, type Device } from '../../../devices/inventory.ts';
import type { DeviceShortage } from '../../blocker.ts';
import { selectionOf } from './allocator.ts';
import { alternativesOf, type Alternative, type PodClaim } from './pod-claims.ts';

function shortageFor(
  view: View,
  claim: PodClaim,
  { path, request }: Alternative,
  devices: readonly Device[],
): DeviceShortage {
  const ofClass = devices.filter(
    (device) => isOffered(view, device) && selectionOf(view, { ...request, selectors: [] }, device) === true,
  );
  const selected = ofClass.filter((device) => selectionOf(view, request, device) === true);
  const [tainted, held]: [DeviceShortage['tainted'][number][], string[]] = [[], []];
  for (const { index, name, taints } of selected) {
    const holder = request.adminAccess ? undefined : holdersOf(view)[index];
    const [taint] = blockingTaints(request.tolerations ?? [], taints);
    if (holder) held.push(nameKey(holder.namespace, holder.status?.reservedFor?.[0]?.name ?? holder.name));
    else if (taint) tainted.push({ device: name, taint });
  }
  const wanted = request.allocationMode === 'All' ? Math.max(1, selected.length) : (request.count ?? 1);
  let why: DeviceShortage['why'] = 'together';
  if (ofClass.length === 0) why = 'none';
  else if (selected.length < wanted) why = selected.length === 0 ? 'unselected' : 'few';
  else if (selected.length - held.length - tainted.length < wanted) why = 'taken';
  const { deviceClassName = '' } = request;
  const constraints = claim.spec.devices?.constraints ?? [];
  const attribute = constraints.map((each) => each.matchAttribute ?? each.distinctAttribute).find(Boolean);
  const numbers = { wanted, selected: selected.length };
  return {
    type: 'devices',
    claim: claim.name,
    request: path,
    deviceClassName,
    why,
    ...numbers,
    tainted,
    held,
    attribute,
  };
}

const NEAREST_FIRST: readonly DeviceShortage['why'][] = ['together', 'taken', 'few', 'unselected', 'none'];

/** Why a node's devices do not meet the claims: the request that is furthest from it, by its nearest alternative. */
export function shortageOf(
  view: View,
  claims: readonly PodClaim[],
  devices: readonly Device[],
): DeviceShortage[] {
  const distance = ({ why, attribute }: DeviceShortage): number =>
    2 * NEAREST_FIRST.indexOf(why) + Number(attribute !== undefined);
  return claims
    .flatMap((claim) =>
      alternativesOf(claim.spec).flatMap((alternatives) =>
        alternatives
          .map((each) => shortageFor(view, claim, each, devices))
          .toSorted((a, b) => distance(a) - distance(b))
          .slice(0, 1),
      ),
    )
    .toSorted((a, b) => distance(b) - distance(a))
    .slice(0, 1);
}
