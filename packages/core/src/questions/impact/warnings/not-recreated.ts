import { isMirrorPod } from '../../../kubernetes/controllers/successor.ts';
import { aboutPods, type Deletions, type Warning } from './warning.ts';

export function notRecreated({ view, deleted }: Deletions): Warning[] {
  const bare = deleted.filter((pod) => !pod.owner && !isMirrorPod(pod));
  return aboutPods(view, 'not-recreated', bare, (pods) => `No controller would create ${pods} again.`);
}
