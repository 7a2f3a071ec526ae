import { budgetBypassed } from './budget-bypassed.ts';
import { daemonsetGap } from './daemonset-gap.ts';
import { doNotDisrupt } from './do-not-disrupt.ts';
import { evictionLoop } from './eviction-loop.ts';
import { forceDetach } from './force-detach.ts';
import { guardRemoved } from './guard-removed.ts';
import { localData } from './local-data.ts';
import { notInPool } from './not-in-pool.ts';
import { notRecreated } from './not-recreated.ts';
import type { PlanFacts, Warning } from './warning.ts';
import { willBeReverted } from './will-be-reverted.ts';

/** Gravest first. */
export const WARNING_RULES: readonly ((facts: PlanFacts) => Warning[])[] = [
  forceDetach,
  guardRemoved,
  willBeReverted,
  notRecreated,
  localData,
  doNotDisrupt,
  evictionLoop,
  budgetBypassed,
  daemonsetGap,
  notInPool,
];
