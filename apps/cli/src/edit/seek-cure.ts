import { answer } from '@taintmap/core';
import { cureOf, type Impact } from '@taintmap/core/impact';
import { needsCure, type SoughtCure } from '@taintmap/core/reports';
import type { Outcome } from '@taintmap/core/schemas';

export function seekCure({ simulation }: Impact, report: Outcome): SoughtCure {
  return simulation && needsCure(report) ? (answer(cureOf(simulation)) ?? null) : undefined;
}
