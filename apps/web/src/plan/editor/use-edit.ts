import type { NodeChoice } from '@taintmap/api';
import { formatTaint, isEffect } from '@taintmap/core';
import type { Edit } from '@taintmap/core/plan';
import type { Draft, Reading } from './draft.ts';
import { useTargets, type Targets } from './use-targets.ts';

export interface FormEdit {
  readonly targets: Targets;
  readonly edit?: Edit;
  /** Why there is no edit, unless the nodes are still being looked up. */
  readonly obstacle?: string;
}

/** The edit that the form stands for. */
export function useEdit(draft: Draft, reading: Reading, choice: NodeChoice): FormEdit {
  const targets = useTargets(reading.nodes ?? choice);
  const existing = draft.action === 'change' || draft.action === 'remove' ? draft.existing : undefined;
  // A change must not add the taint to those of the chosen nodes that never had it.
  const carriers = useTargets(
    existing && {
      by: 'taint',
      key: existing.key,
      value: existing.value ?? '',
      ...(isEffect(existing.effect) && { effect: existing.effect }),
    },
  );
  const { changes, missing = 'Correct the marked field.' } = reading;
  if (changes.length === 0) return { targets, obstacle: missing };
  if (targets.isLoading || carriers.isLoading) return { targets };
  if (!targets.found) return { targets, obstacle: targets.error ?? 'Choose at least one node.' };
  const { nodes, chosenBy } = targets.found;
  if (!existing) return { targets, edit: { nodes, chosenBy, changes } };
  const carrying = new Set(carriers.found?.nodes.map(({ name }) => name));
  const affected = nodes.filter(({ name }) => carrying.has(name));
  if (affected.length === 0)
    return { targets, obstacle: `None of these nodes has ${formatTaint(existing)}.` };
  return {
    targets,
    edit: { nodes: affected, chosenBy: affected.length === nodes.length ? chosenBy : undefined, changes },
  };
}
