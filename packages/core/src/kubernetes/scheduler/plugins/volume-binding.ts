import type { View } from '../../../cluster/view.ts';
import type { Node, Plain, Pod } from '../../../model/records.ts';
import type { Blocker } from '../blocker.ts';
import {
  mountsOf,
  notFound,
  requestedBytes,
  storageClassOf,
  type Claim,
  type Mount,
  type PersistentVolume,
} from '../claims.ts';
import { unlessEmpty, type Filter, type Prepared } from '../filter.ts';
import { unread } from '../unread.ts';
import { candidateVolumes, meetsVolumeTerms, termsOf } from '../volume-matching.ts';
import { hasMigrated, inTreeDisk, migratedTerms } from '../volume-migration.ts';
import { prepareProvisioning } from '../volume-provisioning.ts';

type ClaimTest = (node: Node) => Blocker | undefined;

interface Delayed {
  readonly claim: Claim;
  readonly storageClass: Plain<'StorageClass'>;
}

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

function prepareBound(view: View, claim: Claim, notChecked: string[]): ClaimTest {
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
  notChecked.push(unread(view, 'PersistentVolume', `Where the volume of claim ${claim.name} is`));
  return () => undefined;
}

/** Claims that wait for their first consumer take an existing volume, smallest claim first, or else a new one. */
function prepareDelayed(view: View, delayed: readonly Delayed[], notChecked: string[]): ClaimTest {
  const plans = delayed.map(({ claim, storageClass }) => {
    const selected = claim.annotations['volume.kubernetes.io/selected-node'];
    const provisioning = prepareProvisioning(view, claim, storageClass);
    if (provisioning.notChecked) notChecked.push(provisioning.notChecked);
    const elsewhere: Blocker = {
      type: 'no-volume',
      claim: claim.name,
      storageClass: storageClass.name,
      why: 'selected-node',
    };
    const volumes = selected === undefined ? candidateVolumes(view, claim) : [];
    return { selected, provisioning, elsewhere, volumes, size: requestedBytes(claim) };
  });
  const pinned = plans.filter(({ selected }) => selected !== undefined);
  const open = plans.filter(({ selected }) => selected === undefined).toSorted((a, b) => a.size - b.size);
  const seesVolumes = view.isComplete('PersistentVolume');
  if (open.length > 0 && !seesVolumes)
    notChecked.push(unread(view, 'PersistentVolume', 'Volumes that a claim could bind to'));
  const judged = seesVolumes ? [...pinned, ...open] : pinned;
  return (node) => {
    const elsewhere = pinned.find(({ selected }) => selected !== node.name)?.elsewhere;
    if (elsewhere) return elsewhere;
    const taken: PersistentVolume[] = [];
    for (const { volumes, provisioning } of judged) {
      const volume = volumes.find((each) => !taken.includes(each) && meetsVolumeTerms(termsOf(each), node));
      if (volume) taken.push(volume);
      const blocker = volume ? undefined : provisioning.test(node);
      if (blocker) return blocker;
    }
    return undefined;
  };
}

function gapOf(view: View, { name, unknown }: Mount): string[] {
  if (unknown === 'not-read') return [unread(view, 'PersistentVolumeClaim', `Claim ${name}`)];
  return unknown ? [`Claim ${name}: it does not exist until this is deployed.`] : [];
}

export const volumeBinding: Filter = {
  name: 'VolumeBinding',
  reportsAll: true,
  prepare(pod, view) {
    const mounts = pod.volumes.length > 0 ? mountsOf(view, pod) : [];
    if (mounts.length === 0) return {};
    const notChecked = mounts.flatMap((mount) => gapOf(view, mount));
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
        notChecked.push(unread(view, 'StorageClass', `How claim ${claim.name} binds`));
      } else
        rejection ??= {
          type: 'claim-unbound',
          claim: claim.name,
          message: 'pod has unbound immediate PersistentVolumeClaims',
        };
    }
    const testDelayed = prepareDelayed(view, delayed, notChecked);
    return {
      test(node) {
        // The scheduler stops at the first bound claim that fails, and at the first delayed one.
        let failedBound: Blocker | undefined;
        for (const test of bound) failedBound ??= test(node);
        return unlessEmpty([failedBound, testDelayed(node)].filter((blocker) => blocker !== undefined));
      },
      rejection,
      notChecked,
    };
  },
};
