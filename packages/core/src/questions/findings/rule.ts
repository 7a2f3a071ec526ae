import type { View } from '../../cluster/view.ts';
import type { Meta, ObjectRef } from '../../model/object.ts';
import type { Taint } from '../../model/taint.ts';
import type { Change } from '../../simulation/plan/plan.ts';

/** Worst first. */
export const SEVERITIES = ['error', 'warning', 'info'] as const;

export type Severity = (typeof SEVERITIES)[number];

/** An object that a finding can name, and whose annotation can silence it. */
export type Named = ObjectRef & Pick<Meta, 'annotations' | 'origin'>;

/** One occurrence of a mistake. */
export interface Hit {
  /** Hits with one cause become one finding. */
  readonly cause: string;
  /** The one to change first. An annotation on any of them silences the hit. */
  readonly objects: readonly Named[];
}

export type Hits<H> = readonly [H, ...H[]];

export interface Wording {
  readonly message: string;
  readonly fix: string;
  /** Where it is not the rule's own. */
  readonly severity?: Severity;
  /** Objects that suffer from the mistake, or that should have prevented it. */
  readonly related?: readonly Named[];
  /** The taint that the finding is about. */
  readonly taint?: Taint;
  /** The fix, where it is an edit to each of the finding's nodes. */
  readonly changes?: readonly Change[];
}

export interface RuleInfo {
  readonly id: string;
  readonly severity: Severity;
  /** What it finds, as a phrase. */
  readonly summary: string;
}

export interface Rule<Subject = unknown, H extends Hit = Hit> extends RuleInfo {
  subjects(view: View): Iterable<Subject>;
  check(subject: Subject, view: View): readonly H[];
  describe(hits: Hits<H>, view: View): Wording;
}

/** The same object, pointing at one of its own lines. */
export function atLine(object: Named, line: number | undefined): Named {
  const { kind, namespace, name, annotations, origin } = object;
  return origin && line !== undefined
    ? { kind, namespace, name, annotations, origin: { ...origin, line } }
    : object;
}

/** The same object, pointing at one of its taints or tolerations. */
export function atEntry(object: Named, index: number): Named {
  return atLine(object, object.origin?.entryLines?.[index]);
}
