import { groupsOf } from '../../../base/grouping.ts';
import type { Question } from '../../../base/question.ts';
import { refKey } from '../../../model/object.ts';
import { budgetBypassed } from './budget-bypassed.ts';
import { daemonsetGap } from './daemonset-gap.ts';
import { doNotDisrupt } from './do-not-disrupt.ts';
import { evictionLoop } from './eviction-loop.ts';
import { forceDetach } from './force-detach.ts';
import { guardRemoved } from './guard-removed.ts';
import { localData } from './local-data.ts';
import { notInPool } from './not-in-pool.ts';
import { notRecreated } from './not-recreated.ts';
import { spreadDomainLost } from './spread-domain-lost.ts';
import type { PlanFacts, Warning } from './warning.ts';
import { willBeReverted } from './will-be-reverted.ts';

/** Gravest first. Each gives its own worst case first. */
const RULES: readonly ((facts: PlanFacts) => Warning[])[] = [
  forceDetach,
  guardRemoved,
  notRecreated,
  budgetBypassed,
  spreadDomainLost,
  localData,
  doNotDisrupt,
  evictionLoop,
  willBeReverted,
  daemonsetGap,
  notInPool,
];

function folded([first, ...rest]: readonly Warning[]): Warning[] {
  if (!first || rest.length === 0) return first ? [first] : [];
  const all = [first, ...rest].flatMap(({ objects }) => objects);
  const objects = groupsOf(all, refKey).map(([object]) => object);
  return [{ ...first, objects, more: rest.map(({ message }) => message) }];
}

/** At most one for each code. */
export function* warningsOf(facts: PlanFacts): Question<Warning[]> {
  const warnings: Warning[] = [];
  for (const rule of RULES) {
    warnings.push(...folded(rule(facts)));
    yield;
  }
  return warnings;
}
