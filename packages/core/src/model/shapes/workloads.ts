import { labels, metadata } from './metadata.ts';
import { podTemplate } from './pod.ts';
import { labelSelector } from './selectors.ts';
import { flag, integer, intOrText, list, message, nonZero, refine, text } from './shape.ts';
import { claimSpec } from './storage.ts';

const replicaConditions = message({
  conditions: [
    6,
    list(message({ type: [1, text], status: [2, text], reason: [4, text], message: [5, text] })),
  ],
});

const surgingStrategy = message({
  type: [1, text],
  rollingUpdate: [2, message({ maxUnavailable: [1, intOrText], maxSurge: [2, intOrText] })],
});

export const deployment = message({
  metadata: [1, metadata],
  spec: [
    2,
    message({
      replicas: [1, integer],
      selector: [2, labelSelector],
      template: [3, podTemplate],
      strategy: [4, surgingStrategy],
      paused: [7, flag],
    }),
  ],
  status: [3, replicaConditions],
});

export const replicated = message({
  metadata: [1, metadata],
  spec: [2, message({ replicas: [1, integer], selector: [2, labelSelector], template: [3, podTemplate] })],
  status: [3, replicaConditions],
});

export const replicationController = message({
  metadata: [1, metadata],
  spec: [
    2,
    message({
      replicas: [1, integer],
      selector: [2, refine(labels, (matchLabels) => ({ matchLabels }))],
      template: [3, podTemplate],
    }),
  ],
  status: [3, replicaConditions],
});

export const claimTemplate = message({ metadata: [1, message({ name: [1, text] })], spec: [2, claimSpec] });

export const statefulSet = message({
  metadata: [1, metadata],
  spec: [
    2,
    message({
      replicas: [1, integer],
      selector: [2, labelSelector],
      template: [3, podTemplate],
      volumeClaimTemplates: [4, list(claimTemplate)],
      podManagementPolicy: [6, text],
      updateStrategy: [
        7,
        message({ type: [1, text], rollingUpdate: [2, message({ partition: [1, nonZero] })] }),
      ],
      ordinals: [11, message({ start: [1, nonZero] })],
    }),
  ],
  status: [3, message({ updateRevision: [7, text] })],
});

export const daemonSet = message({
  metadata: [1, metadata],
  spec: [2, message({ template: [2, podTemplate], updateStrategy: [3, surgingStrategy] })],
});

const jobSpec = message({
  parallelism: [1, integer],
  completions: [2, integer],
  template: [6, podTemplate],
  suspend: [10, flag],
});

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
