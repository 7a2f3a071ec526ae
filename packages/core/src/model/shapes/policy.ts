import { labels, metadata } from './metadata.ts';
import { quantities } from './node.ts';
import { toleration } from './pod.ts';
import { labelSelector } from './selectors.ts';
import { intOrText, list, message, nonZero } from './shape.ts';

export const namespace = message({ metadata: [1, metadata] });

export const runtimeClass = message({
  metadata: [1, metadata],
  overhead: [3, message({ podFixed: [1, quantities] })],
  scheduling: [4, message({ nodeSelector: [1, labels], tolerations: [2, list(toleration)] })],
});

export const disruptionBudget = message({
  metadata: [1, metadata],
  spec: [
    2,
    message({ minAvailable: [1, intOrText], selector: [2, labelSelector], maxUnavailable: [3, intOrText] }),
  ],
  status: [3, message({ disruptionsAllowed: [3, nonZero], expectedPods: [6, nonZero] })],
});
