import { listed, UserError } from '@taintmap/core';
import type { Source } from '@taintmap/sources';

export function skippedWorkloadFiles({ skippedFiles = [] }: Source): string[] {
  return skippedFiles.filter(({ mayHoldWorkload }) => mayHoldWorkload).map(({ file }) => file);
}

/** For a check to call once it has printed its answers, since they say nothing about a workload that was not read. */
export function requireEveryWorkload(source: Source): void {
  const files = skippedWorkloadFiles(source);
  if (files.length === 0) return;
  throw new UserError(
    'invalid-input',
    `The check is not complete: ${listed(files)} could not be read, and may hold a workload.`,
    'Correct what was skipped, render templates first (helm template CHART | taintmap lint -f -), or give -f only the manifests.',
  );
}
