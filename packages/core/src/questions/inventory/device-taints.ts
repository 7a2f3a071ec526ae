import { compareText } from '../../base/compare.ts';
import { firstOf, groupsOf, type FirstOf, type Group } from '../../base/grouping.ts';
import { firstShown } from '../../cluster/audience.ts';
import type { View } from '../../cluster/view.ts';
import { deviceEvictionsOf } from '../../kubernetes/controllers/device-eviction.ts';
import { inventoryOf, usersOf, type Device, type DeviceTaint } from '../../kubernetes/devices/inventory.ts';
import { compareRefs } from '../../model/object.ts';
import { bareTaint, formatTaint } from '../../model/taints/identity.ts';
import { isDeviceFault } from '../../providers/catalogue/device-taints.ts';
import type { DeviceTaintRow } from '../../reports/schemas/devices.ts';

const MOST_NAMED = 6;

/** One group for each taint of each driver or rule, faults first. */
function deviceTaintsOf(devices: Iterable<Device>): Group<{ device: Device; taint: DeviceTaint }>[] {
  const all = [...devices].flatMap((device) => device.taints.map((taint) => ({ device, taint })));
  return groupsOf(
    all,
    ({ device, taint }) => `${formatTaint(taint)} ${taint.rule} ${device.pool.driver}`,
  ).toSorted(
    ([{ taint: a }], [{ taint: b }]) =>
      Number(isDeviceFault(b)) - Number(isDeviceFault(a)) || compareText(formatTaint(a), formatTaint(b)),
  );
}

/** With `nodes`, only of the devices that those can use. */
export function listDeviceTaints(
  view: View,
  limit: number,
  nodes?: readonly string[],
): FirstOf<DeviceTaintRow> {
  const inventory = inventoryOf(view);
  const devices = nodes?.flatMap((name) => view.node(name) ?? []).flatMap(inventory.on) ?? inventory.devices;
  const evictions = view.memo(deviceEvictionsOf);
  return firstOf(deviceTaintsOf(new Set(devices)), limit, (members) => {
    const [{ taint, device: first }] = members;
    const holders = [...new Set(members.flatMap(({ device }) => usersOf(view, device)))].toSorted(
      (a, b) => Number(evictions.has(b)) - Number(evictions.has(a)) || compareRefs(a, b),
    );
    return {
      taint: bareTaint(taint),
      rule: taint.rule,
      driver: first.pool.driver,
      devices: firstOf(members, MOST_NAMED, ({ device: { name, pool, reach } }) => ({
        name,
        pool: pool.name,
        node: reach.nodeName,
      })),
      holders: firstShown(view.audience, holders, MOST_NAMED, (pod) => ({
        namespace: pod.namespace,
        name: pod.name,
        isEvicted: evictions.has(pod),
      })),
    };
  });
}
