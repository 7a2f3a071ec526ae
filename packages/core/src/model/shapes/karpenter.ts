import type { Taint } from '../taint.ts';
import { labels, metadata } from './metadata.ts';
import { quantities, taint } from './node.ts';
import { requirement } from './selectors.ts';
import { integer, isObject, list, message, text, time, type Shape } from './shape.ts';

/** A custom resource stores `[]` and `value: ""` as they were written, and a patch's `test` has to say the same. */
export const taintsAsWritten: Shape<readonly Taint[]> = {
  ...list(taint),
  read: (value) =>
    Array.isArray(value)
      ? value.flatMap((raw) => {
          const read = taint.read(raw);
          return read && isObject(raw) && raw.value === '' ? { ...read, value: '' } : (read ?? []);
        })
      : undefined,
};

const claimSpec = message({
  taints: [0, taintsAsWritten],
  startupTaints: [0, taintsAsWritten],
  requirements: [0, list(requirement)],
  /** v1beta1 has an `apiVersion` in place of the group. */
  nodeClassRef: [0, message({ group: [0, text], apiVersion: [0, text], kind: [0, text], name: [0, text] })],
});

const conditions = list(
  message({
    type: [0, text],
    status: [0, text],
    reason: [0, text],
    message: [0, text],
    lastTransitionTime: [0, time],
  }),
);

export const nodePool = message({
  metadata: [0, metadata],
  spec: [
    0,
    message({
      template: [0, message({ metadata: [0, message({ labels: [0, labels] })], spec: [0, claimSpec] })],
      limits: [0, quantities],
      weight: [0, integer],
      replicas: [0, integer],
    }),
  ],
  status: [0, message({ resources: [0, quantities], conditions: [0, conditions] })],
});

export const nodeClaim = message({
  metadata: [0, metadata],
  spec: [0, claimSpec],
  status: [
    0,
    message({
      nodeName: [0, text],
      capacity: [0, quantities],
      allocatable: [0, quantities],
      conditions: [0, conditions],
    }),
  ],
});
