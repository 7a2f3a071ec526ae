import { counted, listed } from '../base/text/phrases.ts';
import { isShown, shownAmong, type Audience } from '../cluster/audience.ts';
import type { Blocker, Rejection, SpreadCounts } from '../kubernetes/scheduler/blocker.ts';
import { formatAmount } from '../model/quantity.ts';
import type { Pod, PodAffinityTerm } from '../model/records.ts';
import { formatRequirement, formatSelector } from '../model/selectors/label-selector.ts';
import { classOfTaint, formatTaint } from '../model/taints/identity.ts';
import { devicesClause } from './describe-devices.ts';
import { namesFor, sentence } from './names.ts';

/** Blockers that differ only in their amounts, or in which pod is in the way. */
export type Alike<B = Blocker> = readonly [B, ...B[]];

type Of<T extends Blocker['type']> = Extract<Blocker, { type: T }>;

const MOST_DOMAINS = 6;

function range<B>(all: Alike<B>, amount: (each: B) => number, format: (n: number) => string): string {
  let [least, most] = [Infinity, -Infinity];
  for (const each of all) {
    least = Math.min(least, amount(each));
    most = Math.max(most, amount(each));
  }
  const [low, high] = [format(least), format(most)];
  return low === high ? low : `${low} to ${high}`;
}

function podNames(audience: Audience, pods: readonly Pod[]): string {
  const all = [...new Set(pods)];
  const { length } = shownAmong(audience, all);
  return `${['', 'pod '][length] ?? 'pods '}${namesFor(audience, all, 'pod')}`;
}

function podNamesOrCount(audience: Audience, pods: readonly Pod[]): string {
  const { size } = new Set(pods);
  const isPlain = pods.every((pod) => isShown(audience, pod));
  return size > 2 && isPlain ? counted(size, 'pod') : podNames(audience, pods);
}

/** What follows "gpu-01 has" or "there is". */
function shortage(all: Alike<Of<'resource'>>): string {
  const [{ resource, requested }] = all;
  const format = (amount: number): string => formatAmount(resource, amount);
  const most = (field: 'free' | 'allocatable'): number =>
    all.reduce((largest, each) => Math.max(largest, each[field]), 0);
  const size = range(all, ({ allocatable }) => allocatable, format);
  const [name, asked] = [
    resource.endsWith('/gpu') ? 'GPU' : resource,
    `the pod requests ${format(requested)}`,
  ];
  if (resource === 'pods') return `no room for another pod (the limit is ${size})`;
  // The node may have another maker's device, so only the exact name is true.
  if (most('allocatable') === 0) return `no ${resource} (${asked})`;
  if (most('allocatable') < requested)
    return `too little ${name} (${asked}, and only ${size} is allocatable)`;
  const isUniform = all.every(
    ({ free, allocatable }) => free === all[0].free && allocatable === all[0].allocatable,
  );
  if (most('free') === 0) {
    const taken = isUniform ? `${format(all[0].allocatable - all[0].free)} of ${size}` : 'all';
    return `no free ${name} (${taken} are requested)`;
  }
  const left = isUniform ? `${format(most('free'))} of ${size}` : `at most ${format(most('free'))}`;
  return `too little free ${name} (${asked}, and other pods' requests leave ${left})`;
}

/** `a: 0, b: 1, c: 1`, emptiest first. */
function spreadCounts({ domains, counts }: SpreadCounts): string {
  const countOf = (domain: string): number => counts.get(domain) ?? 0;
  if (domains.size > MOST_DOMAINS) {
    const sizes = new Map<number, number>();
    if (domains.size > counts.size) sizes.set(0, domains.size - counts.size);
    for (const count of counts.values()) sizes.set(count, (sizes.get(count) ?? 0) + 1);
    const rows = [...sizes].toSorted(([a], [b]) => a - b);
    return listed(
      rows.map(([count, size]) => `${count} in ${counted(size, 'domain')}`),
      MOST_DOMAINS,
    );
  }
  return [...domains]
    .toSorted()
    .toSorted((a, b) => countOf(a) - countOf(b))
    .map((domain) => `${domain}: ${countOf(domain)}`)
    .join(', ');
}

function skew({ spread }: Of<'spread-skew'>): string {
  const { topologyKey, maxSkew = 1, minDomains = 1 } = spread.constraint;
  const few =
    spread.domains.size < minDomains
      ? `; with fewer than minDomains ${minDomains}, the least counts as 0`
      : '';
  return `the spread over ${topologyKey} would exceed maxSkew ${maxSkew} (pods now: ${spreadCounts(spread)}${few})`;
}

function domainOf({ topologyKey }: PodAffinityTerm): string {
  return topologyKey === 'kubernetes.io/hostname' ? 'on the same node' : `in the same ${topologyKey}`;
}

function missingPeer({ term, lacksLabel }: Of<'pod-affinity'>): string {
  if (lacksLabel) return `the label ${term.topologyKey}, which the pod's affinity needs, is missing`;
  const labels = formatSelector(term.labelSelector ?? {});
  return `the pod's affinity needs a pod${labels && ` with ${labels}`} ${domainOf(term)}, and there is none`;
}

function noVolume({ claim, storageClass, why }: Of<'no-volume'>): string {
  if (why === 'selected-node') return `claim ${claim} is already being provisioned for another node`;
  const cause = why === 'topology' ? 'does not allow this topology' : 'cannot provision one';
  return `no free volume fits claim ${claim}, and StorageClass ${storageClass} ${cause}`;
}

function membersLike<B extends Blocker>(_first: B, all: Alike): Alike<B> {
  return all as Alike<B>;
}

function clauseOf(audience: Audience, all: Alike, naming: typeof podNames): string {
  const namePods = (pods: readonly Pod[]): string => naming(audience, pods);
  const [first] = all;
  switch (first.type) {
    case 'cordoned':
      return 'a cordon keeps new pods out';
    case 'node-name':
      return `the pod's nodeName asks for ${first.wanted}`;
    case 'taint':
      return `the taint ${formatTaint(all.length > 1 ? classOfTaint(first.taint) : first.taint)} is not tolerated`;
    case 'node-selector':
      return `the label ${first.key}=${first.wanted}, which the node selector needs, is missing`;
    case 'node-affinity':
      return first.unmet.length === 0
        ? "the pod's node affinity has no term that can match a node"
        : `the node affinity ${first.unmet.map(formatRequirement).join(', ')} is not met`;
    case 'host-port': {
      const { ip, port, protocol } = first.port;
      const holders = namePods(membersLike(first, all).map(({ holder }) => holder));
      return `host port ${port}/${protocol}${ip === '0.0.0.0' ? '' : ` on ${ip}`} is held by ${holders}`;
    }
    case 'resource':
      return `there is ${shortage(membersLike(first, all))}`;
    case 'disk-in-use':
      return `the disk of volume ${first.volume} is in use by ${namePods(membersLike(first, all).map(({ holder }) => holder))}`;
    case 'claim-in-use':
      return `the ReadWriteOncePod claim ${first.claim} is in use by ${namePods([first.holder])}`;
    case 'feature-missing':
      return `the kubelet does not declare the feature ${first.feature}, which ${first.field} needs`;
    case 'driver-missing':
      return `the CSI driver ${first.driver} is not installed`;
    case 'volume-limit': {
      const members = membersLike(first, all);
      const [limit, attached, added] = (['limit', 'attached', 'added'] as const).map((field) =>
        range(members, (each) => each[field], String),
      );
      return `${first.driver} allows ${limit} volumes, ${attached} are attached and the pod adds ${added}`;
    }
    case 'volume-affinity': {
      const where = first.needs.map(formatRequirement).join(', ');
      return `volume ${first.volume} of claim ${first.claim} is out of reach${where && ` (it needs ${where})`}`;
    }
    case 'no-volume':
      return noVolume(first);
    case 'no-storage-capacity':
      return `StorageClass ${first.storageClass} has no room for the ${formatAmount('storage', first.bytes)} of claim ${first.claim}`;
    case 'volume-missing':
      return `claim ${first.claim} is bound to volume ${first.volume}, which does not exist`;
    case 'volume-zone':
      return `volume ${first.volume} of claim ${first.claim} is out of reach (it is in ${first.key} ${first.zones.join(' or ')})`;
    case 'spread-label':
      return `the label ${first.topologyKey}, which the topology spread needs, is missing`;
    case 'spread-skew':
      return skew(first);
    case 'devices':
      return devicesClause(audience, membersLike(first, all));
    case 'devices-elsewhere':
      return `the devices that claim ${first.claim} already has are out of reach`;
    case 'pod-affinity':
      return missingPeer(first);
    case 'anti-affinity':
      return `the pod's anti-affinity forbids being ${domainOf(first.term)} as ${namePods(membersLike(first, all).map(({ other }) => other))}`;
    case 'existing-anti-affinity':
      return `the anti-affinity of ${namePods(membersLike(first, all).map(({ other }) => other))} forbids this pod ${domainOf(first.term)}`;
  }
}

/** A clause that reads well after "On node-1,". */
export function blockerClause(audience: Audience, all: Alike): string {
  return clauseOf(audience, all, podNames);
}

/** A short sentence with no full stop, for `place`, which names the nodes that have these blockers, one each. */
export function blockerAt(audience: Audience, place: string, all: Alike): string {
  const [first] = all;
  if (first.type !== 'resource') return `On ${place}, ${clauseOf(audience, all, podNamesOrCount)}`;
  const subject = place.replace(/^the /, 'The ');
  return `${subject} ${all.length > 1 ? 'have' : 'has'} ${shortage(membersLike(first, all))}`;
}

export function rejectionClause({ type, claim, message, otherMessages }: Rejection): string {
  const subject = claim === undefined ? 'a claim' : `claim ${claim}`;
  switch (type) {
    case 'names-conflict':
      return "every term of the pod's node affinity demands two different node names";
    case 'claim-missing':
      return `${subject} does not exist`;
    case 'ephemeral-claim-missing':
      return `${subject}, for an ephemeral volume, has not been created yet`;
    case 'claim-lost':
      return `${subject} has lost its volume`;
    case 'claim-deleted':
      return `${subject} is being deleted`;
    case 'claim-not-owned':
      return `${subject} has the name of the pod's ephemeral volume, but was not made for this pod`;
    case 'claim-unbound':
      return `${subject} has no volume yet, and must get one before the pod can be placed`;
    case 'volume-missing':
      return `${subject} is bound to a volume that does not exist (${message})`;
    case 'device-claim-missing':
      return `${claim} does not exist`;
    case 'device-claim-deleted':
      return `ResourceClaim ${claim} is being deleted`;
    case 'device-claim-full':
      return `ResourceClaim ${claim} is reserved for as many pods as it can be`;
    case 'device-class-missing':
      return `DeviceClass ${claim} does not exist`;
    case 'error':
      return `the scheduler meets an error (${message.replace(/^running .*? plugin: /, '')})${otherMessages?.length ? ", or on some tries another node's" : ''}`;
  }
}

/** One sentence, with names and amounts. */
export function describeBlocker(audience: Audience, blocker: Blocker | Rejection): string {
  return 'filter' in blocker ? sentence(rejectionClause(blocker)) : describeAlike(audience, [blocker]);
}

/** One sentence for several nodes, with ranges where their amounts differ. */
export function describeAlike(audience: Audience, all: Alike): string {
  const clause = blockerClause(audience, all);
  // A driver's or a device's name keeps its letter case, even at the start of a sentence.
  return all[0].type === 'volume-limit' || (all[0].type === 'devices' && all[0].tainted.length > 0)
    ? `${clause}.`
    : sentence(clause);
}
