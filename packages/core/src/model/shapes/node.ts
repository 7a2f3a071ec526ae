import type { Taint } from '../taint.ts';
import { nodeImageName } from './image.ts';
import { managedFields } from './managed-fields.ts';
import { METADATA_FIELDS } from './metadata.ts';
import { flag, list, map, message, nonZero, quantity, refine, text, time, type Shape } from './shape.ts';

export const taint: Shape<Taint> = refine(
  message({ key: [1, text], value: [2, text], effect: [3, text], timeAdded: [4, time] }),
  ({ key = '', value, effect = '', timeAdded }) => ({
    key,
    ...(value !== undefined && { value }),
    effect,
    ...(timeAdded !== undefined && { timeAdded }),
  }),
);

export const quantities = map(quantity);

// Heartbeat times are left out: they change every few seconds, and each change would be a new revision.
export const nodeCondition = message({
  type: [1, text],
  status: [2, text],
  lastTransitionTime: [4, time],
  reason: [5, text],
  message: [6, text],
});

export const node = message({
  metadata: [
    1,
    message({ ...METADATA_FIELDS, resourceVersion: [6, text], managedFields: [17, managedFields] }),
  ],
  spec: [2, message({ providerID: [3, text], unschedulable: [4, flag], taints: [5, list(taint)] })],
  status: [
    3,
    message({
      capacity: [1, quantities],
      allocatable: [2, quantities],
      conditions: [4, list(nodeCondition)],
      nodeInfo: [7, message({ kubeletVersion: [7, text] })],
      images: [8, list(message({ names: [1, list(nodeImageName)], sizeBytes: [2, nonZero] }))],
      declaredFeatures: [14, list(text)],
    }),
  ],
});
