import { counted, listed } from '../../../base/text/phrases.ts';
import { deviceEvictionsOf } from '../../../kubernetes/controllers/device-eviction.ts';
import {
  inventoryOf,
  usersOf,
  type Device,
  type DeviceTaint,
} from '../../../kubernetes/devices/inventory.ts';
import { formatTaint } from '../../../model/taints/identity.ts';
import { isDeviceFault } from '../../../providers/catalogue/device-taints.ts';
import { sentence } from '../../../wording/names.ts';
import type { Hit, Rule } from '../rule.ts';
import { subjectOf } from '../wording.ts';

interface DeviceHit extends Hit {
  readonly device: Device;
  readonly taint: DeviceTaint;
}

export const taintedDevice: Rule<Device, DeviceHit> = {
  id: 'tainted-device',
  severity: 'warning',
  summary: 'A device that a taint has taken out of service',
  subjects: (view) => inventoryOf(view).devices.filter(({ taints }) => taints.length > 0),
  check: (device, view) =>
    device.taints.filter(isDeviceFault).map((taint) => {
      const rule = view.get('DeviceTaintRule', taint.rule ?? '');
      const node = view.node(device.reach.nodeName ?? '');
      const objects = (rule ?? node) ? [rule ?? [], node ?? []].flat() : device.pool.slices;
      return { cause: `${formatTaint(taint)} ${taint.rule}`, objects, device, taint };
    }),
  describe(hits, view) {
    const [{ taint }] = hits;
    const names = listed(hits.map(({ device }) => `${device.pool.name}/${device.name}`));
    const users = [...new Set(hits.flatMap(({ device }) => usersOf(view, device)))];
    const evictions = view.memo(deviceEvictionsOf);
    const staying = subjectOf(
      users.filter((pod) => !evictions.has(pod)),
      'pod',
      view.audience,
    );
    const leaving = subjectOf(
      users.filter((pod) => evictions.has(pod)),
      'pod',
      view.audience,
    );
    const setter = taint.rule === undefined ? 'the driver' : `DeviceTaintRule ${taint.rule}`;
    return {
      related: users,
      message: [
        `${counted(hits.length, 'device')} (${names}) ${hits.length > 1 ? 'have' : 'has'} the taint ${formatTaint(taint)}, from ${setter}.`,
        staying.count > 0 && sentence(`${staying.text} still ${staying.verb('uses', 'use')} such a device`),
        leaving.count > 0 && sentence(`${leaving.text} ${leaving.verb('is', 'are')} being evicted`),
      ]
        .filter(Boolean)
        .join(' '),
      fix:
        taint.rule === undefined
          ? "Look at the driver's log, and reset or replace the device. The driver removes its taint by itself. Do not tolerate it."
          : `Once the devices are fit for use, delete ${setter}. Nothing else removes its taint.`,
    };
  },
};
