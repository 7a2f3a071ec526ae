import { parseTime } from '../../cluster/projection/project-meta.ts';
import type { View } from '../../cluster/view.ts';
import { deviceId, resultsOf } from '../../model/devices.ts';
import type { Pod } from '../../model/records.ts';
import { evictionDelay } from '../../model/taints/eviction-delay.ts';
import { bareTaint } from '../../model/taints/identity.ts';
import { inventoryOf, podsHolding, type Device, type DeviceTaint } from '../devices/inventory.ts';
import type { Eviction } from './taint-eviction.ts';

export interface DeviceEviction {
  readonly pod: Pod;
  readonly device: Device;
  readonly taint: DeviceTaint;
  readonly afterSeconds: number;
}

/**
 * The pods that the taints of their devices evict, each by its soonest. The tolerations are those that the claim's
 * allocation recorded. Unlike a node's, the time counts from `timeAdded`.
 */
export function deviceEvictionsOf(view: View): ReadonlyMap<Pod, DeviceEviction> {
  const { byId } = inventoryOf(view);
  const evictions = new Map<Pod, DeviceEviction>();
  for (const claim of view.all('ResourceClaim').values()) {
    for (const result of resultsOf(claim)) {
      const device = byId.get(deviceId(result));
      if (!device) continue;
      for (const taint of device.taints) {
        const delay = evictionDelay(result.tolerations ?? [], [taint]);
        if (delay.type === 'never') continue;
        const elapsed = Math.max(0, view.now - (parseTime(taint.timeAdded) ?? view.now)) / 1000;
        const afterSeconds = delay.type === 'timed' ? Math.max(0, Math.round(delay.seconds - elapsed)) : 0;
        for (const pod of podsHolding(view, claim, device))
          if (pod.deleting === undefined && afterSeconds < (evictions.get(pod)?.afterSeconds ?? Infinity))
            evictions.set(pod, { pod, device, taint, afterSeconds });
      }
    }
  }
  return evictions;
}

/** These evictions, with those that the DeviceTaintRules of `after` cause or hasten. */
export function withDeviceEvictions(before: View, after: View, evictions: Eviction[]): Eviction[] {
  if (before.all('DeviceTaintRule') === after.all('DeviceTaintRule')) return evictions;
  const running = before.memo(deviceEvictionsOf);
  const all = new Map(evictions.map((each) => [each.pod, each]));
  for (const { pod, taint, afterSeconds } of deviceEvictionsOf(after).values()) {
    if ([running.get(pod), all.get(pod)].some((other) => other && other.afterSeconds <= afterSeconds))
      continue;
    all.set(pod, { pod, node: pod.nodeName ?? '', taint: bareTaint(taint), afterSeconds, isCertain: true });
  }
  return [...all.values()];
}
