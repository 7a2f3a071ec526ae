import type { View } from '../../cluster/view.ts';
import { parseAmount } from '../../model/quantity.ts';
import type { Node, Plain } from '../../model/records.ts';
import { dictionary } from '../../model/shapes/shape.ts';
import type { Blocker } from './blocker.ts';
import { requestedBytes, storageClassOf, type Claim, type PersistentVolume } from './claims.ts';
import { unread, type Gap } from './gap.ts';
import { candidateVolumes, meetsVolumeTerms, termsOf } from './volume-matching.ts';
import { prepareProvisioning, withStorageTaken } from './volume-provisioning.ts';

const SELECTED_NODE = 'volume.kubernetes.io/selected-node';

/** A claim that waits for its first consumer. */
export interface Delayed {
  readonly claim: Claim;
  readonly storageClass: Plain<'StorageClass'>;
}

/** What one claim would take of a volume, or of the storage that a driver reports. */
export interface StorageUse {
  readonly storageClass: string;
  readonly requested: number;
  readonly capacity: number;
  readonly isExisting: boolean;
}

interface DelayedClaims {
  readonly useOn: (node: Node) => readonly StorageUse[];
  readonly test: (node: Node) => Blocker | undefined;
  readonly reserve: (node: Node) => readonly Plain[];
}

/** Undefined for a claim that has a volume, or gets one at once. */
export function asDelayed(view: View, claim: Claim): Delayed | undefined {
  const storageClass = view.get('StorageClass', storageClassOf(claim));
  return claim.spec?.volumeName === undefined && storageClass?.volumeBindingMode === 'WaitForFirstConsumer'
    ? { claim, storageClass }
    : undefined;
}

function annotated(claim: Claim, key: string, value: string): Claim {
  return { ...claim, annotations: dictionary(claim.annotations, { [key]: value }) };
}

/** As the volume controller leaves the two. */
function boundPair(claim: Claim, volume: PersistentVolume): Plain[] {
  const status = { phase: 'Bound' };
  const claimRef = { namespace: claim.namespace, name: claim.name };
  const spec = { ...claim.spec, volumeName: volume.name };
  return [
    { ...annotated(claim, 'pv.kubernetes.io/bind-completed', 'yes'), spec, status },
    { ...volume, spec: { ...volume.spec, claimRef }, status },
  ];
}

/** Each claim takes an existing volume, smallest claim first, or else a new one. */
export function prepareDelayed(view: View, delayed: readonly Delayed[], notChecked: Gap[]): DelayedClaims {
  const plans = delayed.map(({ claim, storageClass }) => {
    const selected = claim.annotations[SELECTED_NODE];
    const provisioning = prepareProvisioning(view, claim, storageClass);
    if (provisioning.notChecked) notChecked.push(provisioning.notChecked);
    const elsewhere: Blocker = {
      type: 'no-volume',
      claim: claim.name,
      storageClass: storageClass.name,
      why: 'selected-node',
    };
    const volumes = selected === undefined ? candidateVolumes(view, claim) : [];
    return { claim, selected, provisioning, elsewhere, volumes, size: requestedBytes(claim) };
  });
  const pinned = plans.filter(({ selected }) => selected !== undefined);
  const open = plans.filter(({ selected }) => selected === undefined).toSorted((a, b) => a.size - b.size);
  const seesVolumes = view.isComplete('PersistentVolume');
  if (open.length > 0 && !seesVolumes) notChecked.push(unread('PersistentVolume', 'free-volumes'));
  const judged = seesVolumes ? [...pinned, ...open] : pinned;
  /** The volume for each of `judged`, where there is one. */
  const matchOn = (node: Node): (PersistentVolume | undefined)[] => {
    const taken: (PersistentVolume | undefined)[] = [];
    for (const { volumes } of judged)
      taken.push(volumes.find((each) => !taken.includes(each) && meetsVolumeTerms(termsOf(each), node)));
    return taken;
  };
  return {
    test(node) {
      let blocker: Blocker | undefined = pinned.find(({ selected }) => selected !== node.name)?.elsewhere;
      for (const [index, volume] of blocker ? [] : matchOn(node).entries())
        if (!volume) blocker ??= judged[index]?.provisioning.test(node);
      return blocker;
    },
    useOn: (node) =>
      matchOn(node).flatMap((volume, index) => {
        const { claim, size, provisioning } = judged[index] as (typeof judged)[number];
        const capacity = volume
          ? parseAmount('storage', volume.spec?.capacity?.storage ?? '0')
          : provisioning.freeOn?.(node);
        if (capacity === undefined) return [];
        return { storageClass: storageClassOf(claim), requested: size, capacity, isExisting: !!volume };
      }),
    reserve(node) {
      const matched = matchOn(node);
      const made = judged.filter(({ selected }, index) => selected === undefined && !matched[index]);
      return [
        ...judged.flatMap(({ claim }, index) => (matched[index] ? boundPair(claim, matched[index]) : [])),
        ...made.map(({ claim }) => annotated(claim, SELECTED_NODE, node.name)),
        ...withStorageTaken(
          view,
          made.map(({ claim }) => claim),
          node,
        ),
      ];
    },
  };
}
