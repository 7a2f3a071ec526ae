import { labels, metadata } from './metadata.ts';
import { quantities } from './node.ts';
import { toleration } from './pod.ts';
import { labelSelector } from './selectors.ts';
import { flag, intOrText, list, map, message, nonZero, text, time } from './shape.ts';

export const namespace = message({ metadata: [1, metadata] });

export const runtimeClass = message({
  metadata: [1, metadata],
  overhead: [3, message({ podFixed: [1, quantities] })],
  scheduling: [4, message({ nodeSelector: [1, labels], tolerations: [2, list(toleration)] })],
});

export const priorityClass = message({
  metadata: [1, metadata],
  value: [2, nonZero],
  globalDefault: [3, flag],
  preemptionPolicy: [5, text],
});

/** By default the scheduler spreads the pods that a Service selects. */
export const service = message({ metadata: [1, metadata], spec: [2, message({ selector: [2, labels] })] });

export const disruptionBudget = message({
  metadata: [1, metadata],
  spec: [
    2,
    message({
      minAvailable: [1, intOrText],
      selector: [2, labelSelector],
      maxUnavailable: [3, intOrText],
      unhealthyPodEvictionPolicy: [4, text],
    }),
  ],
  status: [
    3,
    message({
      disruptedPods: [2, map(time)],
      disruptionsAllowed: [3, nonZero],
      currentHealthy: [4, nonZero],
      desiredHealthy: [5, nonZero],
      expectedPods: [6, nonZero],
    }),
  ],
});
