import { basename, dirname, join } from 'node:path';
import { isObject } from '@taintmap/core';

/** The files that a kustomization names as patches. None for any other document. */
export function patchFilesOf(file: string, document: unknown): string[] {
  if (!/^kustomization\.ya?ml$/.test(basename(file)) || !isObject(document)) return [];
  return [document.patches, document.patchesStrategicMerge]
    .flat()
    .map((patch) => (isObject(patch) ? patch.path : patch))
    .filter((path) => typeof path === 'string')
    .map((path) => join(dirname(file), path));
}
