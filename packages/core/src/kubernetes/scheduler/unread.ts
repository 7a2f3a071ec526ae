import { coverageGap } from '../../cluster/coverage.ts';
import type { View } from '../../cluster/view.ts';
import type { Kind } from '../../model/kinds.ts';

/** The `notChecked` sentence for a rule whose input is not complete. */
export function unread(view: View, kind: Kind, rule: string): string {
  return `${rule}: not every ${kind} is known (${coverageGap(view.coverage(kind)) ?? 'some were not read'}).`;
}

/** One sentence for each of these kinds that is not complete. */
export function unreadOf(view: View, kinds: readonly Kind[], rule: string): string[] {
  return kinds.filter((kind) => !view.isComplete(kind)).map((kind) => unread(view, kind, rule));
}
