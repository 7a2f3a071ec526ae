import { DAY, head, type DemoObject } from './object.ts';

const DRIVER = 'nic.example.com';

/** Two network cards on each of the GPU nodes. A rule keeps the second of each for one team. */
export function demoDevices(objects: readonly DemoObject[], now: number): DemoObject[] {
  const made = (kind: string, name: string, spec: object): DemoObject => ({
    ...head('resource.k8s.io/v1', kind, { name, created: now - 3 * DAY }),
    spec,
  });
  const nodes = objects.filter(({ kind, metadata }) => kind === 'Node' && metadata.name.startsWith('gpu-'));
  return [
    made('DeviceClass', DRIVER, {}),
    ...nodes.map(({ metadata: { name } }) =>
      made('ResourceSlice', `${name}-${DRIVER}`, {
        driver: DRIVER,
        nodeName: name,
        pool: { name, generation: 1, resourceSliceCount: 1 },
        devices: [{ name: 'rdma-0' }, { name: 'rdma-1' }],
      }),
    ),
    made('DeviceTaintRule', 'research-fabric', {
      deviceSelector: { driver: DRIVER, device: 'rdma-1' },
      taint: { key: 'example.com/reserved', value: 'research', effect: 'NoSchedule' },
    }),
  ];
}
