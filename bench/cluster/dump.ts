import { createWriteStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import type { Shape } from './nodes.ts';
import { benchObjects } from './objects.ts';

function* listText(shape: Shape): Generator<string> {
  let before = '{\n    "apiVersion": "v1",\n    "items": [\n';
  for (const object of benchObjects(shape)) {
    // kubectl leaves out the managed fields.
    const text = JSON.stringify(
      object,
      (key, value: unknown) => (key === 'managedFields' ? undefined : value),
      4,
    );
    yield before + text.replaceAll(/^/gm, '        ');
    before = ',\n';
  }
  yield '\n    ],\n    "kind": "List"\n}\n';
}

/** The cluster as `kubectl get -o json` would write it. */
export function writeDump(shape: Shape, path: string): Promise<void> {
  return pipeline(listText(shape), createWriteStream(path));
}
