import { nameKey } from '../../model/object.ts';
import type { Finding } from './finding.ts';

/** Whether the text is in the finding's rule, its message or the name of one of its objects, in any letter case. */
export function mentions({ rule, message, objects }: Finding, text: string): boolean {
  const wanted = text.trim().toLowerCase();
  return (
    `${rule} ${message}`.toLowerCase().includes(wanted) ||
    objects.some(({ namespace, name }) => nameKey(namespace, name).includes(wanted))
  );
}
