import { memoize } from '../base/memoize.ts';
import type { View } from '../cluster/view.ts';
import { isAtLeast, type KubernetesVersion } from '../model/version.ts';

export const NEWEST_RELEASE = '1.37';

/** What differs between releases, each with the first version that has it. */
const SINCE = {
  // Feature gates, from when they are on by default. A stored field shows that its gate is on before that.
  DynamicResourceAllocation: '1.34.0',
  PodLevelResources: '1.34.0',
  NodeDeclaredFeatures: '1.36.0',
  StorageCapacityScoring: '1.37.0',

  // Filters
  countsVolumeAttachments: '1.32.0',
  countsSidecarPorts: '1.34.0',
  countsPortworxEverywhere: '1.36.0',

  // Devices
  refusesAllWhereOneIsHeld: '1.32.0',
  dropsOlderSlices: '1.32.0',
  holdsAllToItsClass: '1.32.0',
  refusesAllOfNone: '1.33.0',
  returnsDevicesOfAll: '1.34.0',
  leaksCounters: '1.34.0',
  skipsUnsoundPools: '1.35.0',
  keepsAlternativeOfAll: '1.36.0',

  // Scores
  scoresSidecarsAsRunning: '1.32.0',
  skipsBalanceOfBestEffort: '1.33.0',
  scoresDeviceAlternatives: '1.35.0',
  scoresChangeOfBalance: '1.36.0',

  // Messages
  countsNarrowedNodes: '1.32.0',
  rewordsVolumeAffinity: '1.33.0',
  rewordsClaimInUse: '1.34.0',
  hidesTaint: '1.34.2',
  namesDeviceInError: '1.37.0',
} as const;

export type Release = Readonly<Record<keyof typeof SINCE, boolean>>;

const releaseAt = memoize(
  ({ number }: KubernetesVersion) =>
    Object.fromEntries(
      Object.entries(SINCE).map(([name, since]) => [name, isAtLeast(number, since)]),
    ) as Release,
);

export function releaseOf({ settings }: View): Release {
  return releaseAt(settings.version);
}

/** Such a release may have rules of which nothing is known here. */
export function isNewerThanKnown({ settings }: View): boolean {
  return !isAtLeast(NEWEST_RELEASE, settings.version.number);
}
