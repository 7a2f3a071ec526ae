import { formatCount, type FirstOf } from '@taintmap/core';

export function andMore({ total, items }: FirstOf<unknown>): string | undefined {
  return total > items.length ? `and ${formatCount(total - items.length)} more` : undefined;
}
