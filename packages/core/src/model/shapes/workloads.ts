import { metadata } from './metadata.ts';
import { podTemplate } from './pod.ts';
import { flag, integer, list, message, text } from './shape.ts';

const replicaConditions = message({
  conditions: [
    6,
    list(message({ type: [1, text], status: [2, text], reason: [4, text], message: [5, text] })),
  ],
});

/** Deployments, ReplicaSets, ReplicationControllers, and custom resources with a pod template. */
export const replicated = message({
  metadata: [1, metadata],
  spec: [2, message({ replicas: [1, integer], template: [3, podTemplate] })],
  status: [3, replicaConditions],
});

export const statefulSet = message({
  metadata: [1, metadata],
  spec: [
    2,
    message({
      replicas: [1, integer],
      template: [3, podTemplate],
      volumeClaimTemplates: [4, list(message({ metadata: [1, message({ name: [1, text] })] }))],
    }),
  ],
});

export const daemonSet = message({
  metadata: [1, metadata],
  spec: [2, message({ template: [2, podTemplate] })],
});

const jobSpec = message({ parallelism: [1, integer], template: [6, podTemplate], suspend: [10, flag] });

export const job = message({
  metadata: [1, metadata],
  spec: [2, jobSpec],
  status: [
    3,
    message({
      conditions: [
        1,
        list(message({ type: [1, text], status: [2, text], reason: [5, text], message: [6, text] })),
      ],
    }),
  ],
});

export const cronJob = message({
  metadata: [1, metadata],
  spec: [2, message({ suspend: [4, flag], jobTemplate: [5, message({ spec: [2, jobSpec] })] })],
});
