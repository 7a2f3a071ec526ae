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
export function adviceFor(facts: PodFacts): string[] {
  return ADVISERS.flatMap((advise) => advise(facts));
}
