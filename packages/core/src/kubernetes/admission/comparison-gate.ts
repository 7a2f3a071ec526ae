import type { View } from '../../cluster/view.ts';
import type { Toleration } from '../../model/taint.ts';
import { isManifest } from './admit.ts';

export function compares({ operator }: Toleration): boolean {
  return operator === 'Gt' || operator === 'Lt';
}

/** The API server refuses such pods while the gate is off, so one that exists shows that it is on. */
export function isComparisonGateOn(view: View): boolean {
  for (const pod of view.pods()) if (pod.spec.tolerations.some(compares) && !isManifest(pod)) return true;
  return false;
}
