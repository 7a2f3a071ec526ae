import type { Finding } from '../diagnosis/finding.ts';
import type { PodFacts } from '../facts.ts';
import { adviseOnBlockers } from './blockers.ts';
import { adviseOnEviction } from './eviction.ts';
import { adviseOnGuards } from './guards.ts';
import { adviseOnPriority } from './priority.ts';
import { adviseOnSteering } from './steering.ts';
import { adviseOnTemplate } from './template.ts';

const ADVISERS = [
  adviseOnTemplate,
  adviseOnGuards,
  adviseOnPriority,
  adviseOnBlockers,
  adviseOnEviction,
  adviseOnSteering,
];

/** Steps that no patch can take, and useful changes that gain no node. */
export function adviceFor(facts: PodFacts, { cause, advice = [], isOutsideFilters }: Finding): string[] {
  // Where the rollout is the cause, its blockers need no cure.
  const others =
    cause.type === 'rollout' || isOutsideFilters ? [] : ADVISERS.flatMap((advise) => advise(facts));
  return [...new Set([...advice, ...others])];
}
