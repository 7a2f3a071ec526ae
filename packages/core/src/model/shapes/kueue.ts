import { labels, metadata } from './metadata.ts';
import { taint } from './node.ts';
import { toleration } from './pod.ts';
import { list, message, quantity, text } from './shape.ts';

export const resourceFlavor = message({
  metadata: [0, metadata],
  spec: [
    0,
    message({ nodeLabels: [0, labels], nodeTaints: [0, list(taint)], tolerations: [0, list(toleration)] }),
  ],
});

const flavorQuotas = message({
  name: [0, text],
  resources: [0, list(message({ name: [0, text], nominalQuota: [0, quantity] }))],
});

export const clusterQueue = message({
  metadata: [0, metadata],
  spec: [
    0,
    message({
      stopPolicy: [0, text],
      /** v1beta2 calls it `cohortName`. */
      cohort: [0, text],
      cohortName: [0, text],
      resourceGroups: [
        0,
        list(message({ coveredResources: [0, list(text)], flavors: [0, list(flavorQuotas)] })),
      ],
    }),
  ],
});

export const localQueue = message({
  metadata: [0, metadata],
  spec: [0, message({ clusterQueue: [0, text], stopPolicy: [0, text] })],
});
