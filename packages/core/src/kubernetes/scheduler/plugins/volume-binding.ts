import type { View } from '../../../cluster/view.ts';
import type { Node, Pod } from '../../../model/records.ts';
import type { Blocker } from '../blocker.ts';
import { mountsOf, notFound, storageClassOf, type Claim, type Mount } from '../claims.ts';
import type { Filter, Plugin, Prepared } from '../plugin.ts';
import { gap, unread, type Gap } from '../gap.ts';
import { prepareDelayed, type Delayed } from '../delayed-claims.ts';
import { meetsVolumeTerms, termsOf } from '../volume-matching.ts';
import { hasMigrated, inTreeDisk, migratedTerms } from '../volume-migration.ts';

type ClaimTest = (node: Node) => Blocker | undefined;

function refusalOf(pod: Pod, { name, volume, claim, unknown }: Mount): Prepared['rejection'] {
  const subject = `persistentvolumeclaim "${name}"`;
  if (unknown) return undefined;
  if (!claim) {
    return volume.ephemeral
      ? {
          type: 'ephemeral-claim-missing',
          claim: name,
          message: `waiting for ephemeral volume controller to create the ${subject}`,
        }
      : { type: 'claim-missing', claim: name, message: notFound('persistentvolumeclaim', name) };
  }
  if (claim.status?.phase === 'Lost') {
    return {
      type: 'claim-lost',
      claim: name,
      message: `${subject} bound to non-existent persistentvolume "${claim.spec?.volumeName ?? ''}"`,
    };
  }
  if (claim.deleting !== undefined)
    return { type: 'claim-deleted', claim: name, message: `${subject} is being deleted` };
  if (!volume.ephemeral || (claim.owner?.kind === 'Pod' && claim.owner.name === pod.name)) return undefined;
  const message = `PVC ${pod.namespace}/${name} was not created for pod ${pod.namespace}/${pod.name} (pod is not owner)`;
  return { type: 'claim-not-owned', claim: name, message };
}

/** The phase is not the test. */
function isBound(claim: Claim): boolean {
  return claim.spec?.volumeName !== undefined && 'pv.kubernetes.io/bind-completed' in claim.annotations;
}

function prepareBound(view: View, claim: Claim, notChecked: Gap[]): ClaimTest {
  const names = { claim: claim.name, volume: claim.spec?.volumeName ?? '' };
  const volume = view.get('PersistentVolume', names.volume);
  if (volume) {
    const testOf = (terms: ReturnType<typeof termsOf>): ClaimTest => {
      const elsewhere: Blocker = {
        type: 'volume-affinity',
        ...names,
        needs: terms?.[0]?.matchExpressions ?? [],
      };
      return (node) => (meetsVolumeTerms(terms, node) ? undefined : elsewhere);
    };
    const asWritten = testOf(termsOf(volume));
    const migration = inTreeDisk(volume.spec ?? {});
    if (!migration) return asWritten;
    const asMigrated = testOf(migratedTerms(volume, migration));
    return (node) => (hasMigrated(view, node.name, migration.plugin) ? asMigrated(node) : asWritten(node));
  }
  if (view.isComplete('PersistentVolume')) return () => ({ type: 'volume-missing', ...names });
  notChecked.push(unread('PersistentVolume', 'claim-volume', claim.name));
  return () => undefined;
}

function gapOf({ name, unknown }: Mount): Gap[] {
  if (unknown === 'not-read') return [unread('PersistentVolumeClaim', 'claim', name)];
  return unknown ? [gap({ type: 'claim-not-made', claim: name })] : [];
}

const filter: Filter = {
  reads: {
    pod: ['volumes', 'mounts'],
    kinds: [
      'PersistentVolumeClaim',
      'PersistentVolume',
      'StorageClass',
      'CSINode',
      'CSIDriver',
      'CSIStorageCapacity',
    ],
  },
  reportsAll: true,
  prepare(pod, view) {
    const mounts = pod.volumes.length > 0 ? mountsOf(view, pod) : [];
    if (mounts.length === 0) return {};
    const notChecked = mounts.flatMap(gapOf);
    let rejection = mounts.map((mount) => refusalOf(pod, mount)).find(Boolean);
    const bound: ClaimTest[] = [];
    const delayed: Delayed[] = [];
    for (const claim of mounts.flatMap((mount) => mount.claim ?? [])) {
      const className = claim.spec?.volumeName === undefined ? storageClassOf(claim) : '';
      const storageClass = view.get('StorageClass', className);
      if (isBound(claim)) bound.push(prepareBound(view, claim, notChecked));
      else if (storageClass?.volumeBindingMode === 'WaitForFirstConsumer')
        delayed.push({ claim, storageClass });
      else if (className && !storageClass && !view.isComplete('StorageClass')) {
        notChecked.push(unread('StorageClass', 'claim-binding', claim.name));
      } else
        rejection ??= {
          type: 'claim-unbound',
          claim: claim.name,
          message: 'pod has unbound immediate PersistentVolumeClaims',
        };
    }
    const waiting = delayed.length > 0 ? prepareDelayed(view, delayed, notChecked) : undefined;
    return {
      test({ node }) {
        // The scheduler stops at the first bound claim that fails, and at the first delayed one.
        let failedBound: Blocker | undefined;
        for (const test of bound) failedBound ??= test(node);
        const failedDelayed = waiting?.test(node);
        return (
          (failedBound ?? failedDelayed) && [failedBound, failedDelayed].filter((each) => each !== undefined)
        );
      },
      reserve: waiting?.reserve,
      rejection,
      notChecked,
    };
  },
};

export const volumeBinding: Plugin = { name: 'VolumeBinding', filter };
