import { expect, it } from 'vitest';
import { node, pod } from '../../../testing/index.ts';
import { aged, ago, linter } from '../testing/lint.ts';

const find = linter('stuck-volume-attachment');

function attachment(metadata, status) {
  return {
    apiVersion: 'storage.k8s.io/v1',
    kind: 'VolumeAttachment',
    metadata: { name: 'csi-1', ...metadata },
    spec: { attacher: 'ebs.csi.aws.com', nodeName: 'a', source: { persistentVolumeName: 'pv-1' } },
    status,
  };
}

it("finds a volume that has not attached, with the driver's error and the pod that waits", () => {
  const [finding] = find([
    node('a'),
    attachment(aged(45), { attached: false, attachError: { message: 'timed out' } }),
    {
      kind: 'PersistentVolume',
      metadata: { name: 'pv-1' },
      spec: { claimRef: { namespace: 'default', name: 'data' } },
    },
    pod('db-0', { node: 'a', volumes: [{ name: 'd', persistentVolumeClaim: { claimName: 'data' } }] }),
  ]);
  expect(finding.names).toEqual(['a', 'csi-1', 'db-0']);
  expect(finding.message).toMatch(/stuck attaching to node a for 45m.*timed out/);
});

it('finds a volume that does not detach', () => {
  expect(
    find([attachment({ ...aged(900), deletionTimestamp: ago(20) }, { attached: true })])[0].message,
  ).toContain('detaching');
});

it.each([
  ['attached', attachment(aged(45), { attached: true })],
  ['only just asked for', attachment(aged(1), { attached: false })],
  ['only just released', attachment({ ...aged(900), deletionTimestamp: ago(1) }, { attached: true })],
])('is quiet on a volume that is %s', (_, object) => {
  expect(find([node('a'), object])).toEqual([]);
});
