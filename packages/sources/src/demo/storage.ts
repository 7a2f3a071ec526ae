import { shortHash } from '@taintmap/core';
import type { App } from './apps.ts';
import { DAY, head, type DemoObject } from './object.ts';
import { ZONES } from './pools.ts';

export const CLAIM_NAME = 'data';
const DRIVER = 'ebs.csi.aws.com';
const SIZE = { storage: '200Gi' };

export function storageClasses(now: number): DemoObject[] {
  return Object.entries({ gp3: DRIVER, 'local-nvme': 'kubernetes.io/no-provisioner' }).map(
    ([name, provisioner]) => ({
      ...head('storage.k8s.io/v1', 'StorageClass', { name, created: now - 120 * DAY }),
      provisioner,
      volumeBindingMode: 'WaitForFirstConsumer',
    }),
  );
}

export function claimSpec(app: App): object {
  const storageClassName = app.localDisksOn ? 'local-nvme' : 'gp3';
  return { accessModes: ['ReadWriteOnce'], storageClassName, resources: { requests: SIZE } };
}

export function claimNameOf(app: App, ordinal: number): string {
  return `${CLAIM_NAME}-${app.name}-${ordinal}`;
}

/** The bound volume and claim of one pod of a StatefulSet. */
export function diskOf(app: App, ordinal: number, now: number): DemoObject[] {
  const { namespace } = app;
  const name = claimNameOf(app, ordinal);
  const created = now - 40 * DAY;
  const annotations = { 'pv.kubernetes.io/bind-completed': 'yes' };
  const claim = head('v1', 'PersistentVolumeClaim', { namespace, name, annotations, created });
  const volumeName = `pvc-${claim.metadata.uid}`;
  const host = app.localDisksOn?.[ordinal];
  const place = host
    ? { key: 'kubernetes.io/hostname', operator: 'In', values: [host] }
    : { key: 'topology.kubernetes.io/zone', operator: 'In', values: [ZONES[ordinal % ZONES.length]] };
  const volume = {
    ...head('v1', 'PersistentVolume', { name: volumeName, created }),
    spec: {
      capacity: SIZE,
      accessModes: ['ReadWriteOnce'],
      storageClassName: host ? 'local-nvme' : 'gp3',
      claimRef: { apiVersion: 'v1', kind: claim.kind, namespace, name },
      nodeAffinity: { required: { nodeSelectorTerms: [{ matchExpressions: [place] }] } },
      ...(host
        ? { local: { path: '/mnt/nvme0' } }
        : { csi: { driver: DRIVER, volumeHandle: `vol-0c41e${shortHash(volumeName)}` } }),
    },
    status: { phase: 'Bound' },
  };
  return [volume, { ...claim, spec: { ...claimSpec(app), volumeName }, status: { phase: 'Bound' } }];
}
