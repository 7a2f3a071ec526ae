import { groupsOf } from '../../../base/grouping.ts';
import type { View } from '../../../cluster/view.ts';
import type { Node, Pod } from '../../../model/records.ts';
import { releaseOf } from '../../releases.ts';
import type { Blocker } from '../blocker.ts';
import { mountsOf, notFound, storageClassOf, type Claim, type Mount } from '../claims.ts';
import { MAX_SCORE, type Filter, type Plugin, type Prepared, type Score } from '../plugin.ts';
import { gap, unread, type Gap } from '../gap.ts';
import { asDelayed, prepareDelayed, type Delayed, type StorageUse } from '../delayed-claims.ts';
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
      const waits = asDelayed(view, claim);
      if (isBound(claim)) bound.push(prepareBound(view, claim, notChecked));
      else if (waits) delayed.push(waits);
      else if (className && !view.get('StorageClass', className) && !view.isComplete('StorageClass')) {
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

/** The mean over the storage classes of the share that stays free. Where existing volumes are bound, only those count. */
function freeShare(uses: readonly StorageUse[]): number {
  const existing = uses.filter(({ isExisting }) => isExisting);
  const shares = groupsOf(existing.length > 0 ? existing : uses, (use) => use.storageClass).map((members) => {
    const sum = (field: 'requested' | 'capacity'): number =>
      members.reduce((all, use) => all + use[field], 0);
    // New volumes all come out of one store.
    const capacity = existing.length > 0 ? sum('capacity') : (members.at(-1)?.capacity ?? 0);
    return capacity > 0 ? Math.max(0, MAX_SCORE - Math.floor((sum('requested') * MAX_SCORE) / capacity)) : 0;
  });
  return shares.length > 0 ? Math.round(shares.reduce((a, b) => a + b) / shares.length) : 0;
}

const score: Score = {
  reads: filter.reads,
  weight: 1,
  prepare(pod, view) {
    if (pod.volumes.length === 0 || !releaseOf(view).StorageCapacityScoring) return undefined;
    const delayed = mountsOf(view, pod).flatMap(({ claim }) => (claim && asDelayed(view, claim)) ?? []);
    if (delayed.length === 0) return undefined;
    const { useOn } = prepareDelayed(view, delayed, []);
    return {
      score({ indexes }, scores) {
        for (const [at, index] of indexes.entries()) scores[at] = freeShare(useOn(view.nodes[index] as Node));
      },
    };
  },
};

export const volumeBinding: Plugin = { name: 'VolumeBinding', filter, score };
