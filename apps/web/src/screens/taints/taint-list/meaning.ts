import type { TaintSummary } from '@taintmap/api';
import { lookOfEffect } from '../../../ui/effects.ts';

export function meaningOf({ known, taint }: TaintSummary): string {
  return known?.meaning ?? `This cluster’s own taint. ${lookOfEffect(taint.effect).meaning}`;
}
