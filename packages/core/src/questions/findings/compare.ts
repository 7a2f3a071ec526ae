import { refKey } from '../../model/object.ts';
import type { Finding } from './finding.ts';

/** A message changes with its counts and ages, so a finding is known by its rule and its objects. */
function keysOf({ rule, objects }: Finding): string[] {
  return objects.map((object) => `${rule} ${refKey(object)}`);
}

export interface FindingChanges {
  /** Those of `after` that are new, or that now reach more objects. */
  readonly caused: ReadonlySet<Finding>;
  /** How many of `before` are gone. */
  readonly cleared: number;
}

export function compareFindings(before: readonly Finding[], after: readonly Finding[]): FindingChanges {
  const [former, latter] = [new Set(before.flatMap(keysOf)), new Set(after.flatMap(keysOf))];
  const remains = (finding: Finding): boolean =>
    keysOf(finding)
      .slice(0, finding.toChange)
      .some((key) => latter.has(key));
  return {
    caused: new Set(after.filter((finding) => keysOf(finding).some((key) => !former.has(key)))),
    cleared: before.filter((finding) => !remains(finding)).length,
  };
}
