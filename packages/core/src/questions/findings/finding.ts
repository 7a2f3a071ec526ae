import type { ObjectRef } from '../../model/object.ts';
import type { Taint } from '../../model/taint.ts';
import type { Change } from '../../simulation/plan/plan.ts';
import type { Severity } from './rule.ts';

export interface FindingObject extends ObjectRef {
  readonly file?: string;
  readonly line?: number;
}

export interface Finding {
  readonly rule: string;
  readonly severity: Severity;
  readonly message: string;
  readonly fix: string;
  /** The ones to change come first. */
  readonly objects: readonly FindingObject[];
  /** How many of the objects are to be changed. The rest show the effect. */
  readonly toChange: number;
  /** The taint that it is about. */
  readonly taint?: Taint;
  /** The fix, where it is an edit to nodes. */
  readonly edit?: { readonly nodes: readonly string[]; readonly changes: readonly Change[] };
}
