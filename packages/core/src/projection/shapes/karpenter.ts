import { integer, list, message, text, time } from '../shape.ts';
import { labels, metadata } from './metadata.ts';
import { quantities, taint } from './node.ts';
import { requirement } from './selectors.ts';

const claimSpec = message({
  taints: [0, list(taint)],
  startupTaints: [0, list(taint)],
  requirements: [0, list(requirement)],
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
    }),
  ],
  status: [0, message({ resources: [0, quantities], conditions: [0, conditions] })],
});

export const nodeClaim = message({
  metadata: [0, metadata],
  spec: [0, claimSpec],
  status: [0, message({ nodeName: [0, text], allocatable: [0, quantities], conditions: [0, conditions] })],
});
