import type { Release } from '../releases.ts';
import { reasonOf, type Blocker } from './blocker.ts';

/** A blocker as the scheduler of this release words it. */
export function reasonIn(release: Release, blocker: Blocker): string {
  if (blocker.type === 'taint' && !release.hidesTaint)
    return `node(s) had untolerated taint {${blocker.taint.key}: ${blocker.taint.value ?? ''}}`;
  if (blocker.type === 'volume-affinity' && !release.rewordsVolumeAffinity)
    return 'node(s) had volume node affinity conflict';
  if (blocker.type === 'claim-in-use' && !release.rewordsClaimInUse)
    return 'node has pod using PersistentVolumeClaim with the same name and ReadWriteOncePod access mode';
  return reasonOf(blocker);
}
