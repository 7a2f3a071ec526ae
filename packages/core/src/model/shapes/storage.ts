import { metadata } from './metadata.ts';
import { quantities } from './node.ts';
import { labelSelector, nodeSelector } from './selectors.ts';
import { flag, integer, list, message, quantity, text, textOrEmpty, time } from './shape.ts';

const phase = message({ phase: [1, text] });

export const claimSpec = message({
  accessModes: [1, list(text)],
  resources: [2, message({ requests: [2, quantities] })],
  volumeName: [3, text],
  selector: [4, labelSelector],
  storageClassName: [5, textOrEmpty],
  volumeMode: [6, text],
  volumeAttributesClassName: [9, text],
});

export const claim = message({ metadata: [1, metadata], spec: [2, claimSpec], status: [3, phase] });

export const persistentVolume = message({
  metadata: [1, metadata],
  spec: [
    2,
    message({
      capacity: [1, quantities],
      gcePersistentDisk: [[2, 1], message({ pdName: [1, text] })],
      awsElasticBlockStore: [[2, 2], message({ volumeID: [1, text] })],
      hostPath: [[2, 3], message({})],
      cinder: [[2, 8], message({ volumeID: [1, text] })],
      azureDisk: [[2, 16], message({ diskURI: [2, text] })],
      portworxVolume: [[2, 18], message({ volumeID: [1, text] })],
      local: [[2, 20], message({})],
      csi: [[2, 22], message({ driver: [1, text], volumeHandle: [2, text] })],
      accessModes: [3, list(text)],
      claimRef: [4, message({ namespace: [2, text], name: [3, text], uid: [4, text] })],
      storageClassName: [6, text],
      volumeMode: [8, text],
      nodeAffinity: [9, message({ required: [1, nodeSelector] })],
      volumeAttributesClassName: [10, text],
    }),
  ],
  status: [3, phase],
});

export const storageClass = message({
  metadata: [1, metadata],
  provisioner: [2, text],
  volumeBindingMode: [7, text],
  allowedTopologies: [
    8,
    list(
      message({
        matchLabelExpressions: [1, list(message({ key: [1, text], values: [2, list(textOrEmpty)] }))],
      }),
    ),
  ],
});

export const csiNode = message({
  metadata: [1, metadata],
  spec: [
    2,
    message({
      drivers: [1, list(message({ name: [1, text], allocatable: [4, message({ count: [1, integer] })] }))],
    }),
  ],
});

export const csiDriver = message({
  metadata: [1, metadata],
  spec: [2, message({ storageCapacity: [4, flag], preventPodSchedulingIfMissing: [11, flag] })],
});

export const csiStorageCapacity = message({
  metadata: [1, metadata],
  nodeTopology: [2, labelSelector],
  storageClassName: [3, text],
  capacity: [4, quantity],
  maximumVolumeSize: [5, quantity],
});

const volumeError = message({ time: [1, time], message: [2, text] });

export const volumeAttachment = message({
  metadata: [1, metadata],
  spec: [
    2,
    message({
      attacher: [1, text],
      source: [2, message({ persistentVolumeName: [1, text] })],
      nodeName: [3, text],
    }),
  ],
  status: [3, message({ attached: [1, flag], attachError: [3, volumeError], detachError: [4, volumeError] })],
});
