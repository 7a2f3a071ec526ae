import type { Toleration } from '../taint.ts';
import { containerImage } from './image.ts';
import { annotations, labels, metadata } from './metadata.ts';
import { quantities } from './node.ts';
import { labelSelector, nodeSelector, nodeSelectorTerm } from './selectors.ts';
import {
  flag,
  integer,
  list,
  message,
  nonZero,
  refine,
  text,
  textOrEmpty,
  time,
  truth,
  unlessEmpty,
  type Shape,
} from './shape.ts';

export const toleration: Shape<Toleration> = message({
  key: [1, text],
  operator: [2, text],
  value: [3, text],
  effect: [4, text],
  tolerationSeconds: [5, integer],
});

const resources = unlessEmpty(message({ limits: [1, quantities], requests: [2, quantities] }));

const port = message({
  hostPort: [2, nonZero],
  containerPort: [3, nonZero],
  protocol: [4, text],
  hostIP: [5, text],
});

export const container = message({
  name: [1, text],
  image: [2, containerImage],
  ports: [6, list(port)],
  resources: [8, resources],
  volumeMounts: [9, list(unlessEmpty(message({ bindMountOptions: [8, list(text)] })))],
  restartPolicy: [24, text],
  restartPolicyRules: [25, list(message({ action: [1, text] }))],
});

export const podAffinityTerm = message({
  labelSelector: [1, labelSelector],
  namespaces: [2, list(textOrEmpty)],
  topologyKey: [3, text],
  namespaceSelector: [4, labelSelector],
  matchLabelKeys: [5, list(text)],
  mismatchLabelKeys: [6, list(text)],
});

const podAffinity = message({
  requiredDuringSchedulingIgnoredDuringExecution: [1, list(podAffinityTerm)],
  preferredDuringSchedulingIgnoredDuringExecution: [
    2,
    list(message({ weight: [1, nonZero], podAffinityTerm: [2, podAffinityTerm] })),
  ],
});

const nodeAffinity = message({
  requiredDuringSchedulingIgnoredDuringExecution: [1, nodeSelector],
  preferredDuringSchedulingIgnoredDuringExecution: [
    2,
    list(message({ weight: [1, nonZero], preference: [2, nodeSelectorTerm] })),
  ],
});

export const spreadConstraint = message({
  maxSkew: [1, nonZero],
  topologyKey: [2, text],
  whenUnsatisfiable: [3, text],
  labelSelector: [4, labelSelector],
  minDomains: [5, integer],
  nodeAffinityPolicy: [6, text],
  nodeTaintsPolicy: [7, text],
  matchLabelKeys: [8, list(text)],
});

export function hasSource(volumeFields: object): boolean {
  for (const key in volumeFields) if (key !== 'name') return true;
  return false;
}

/** Only the volumes that bear on placement or hold local data are kept. */
export const volume = refine(
  message({
    name: [1, text],
    hostPath: [[2, 1], message({})],
    emptyDir: [[2, 2], message({})],
    gcePersistentDisk: [[2, 3], message({ pdName: [1, text], readOnly: [4, flag] })],
    awsElasticBlockStore: [[2, 4], message({ volumeID: [1, text] })],
    iscsi: [[2, 8], message({ iqn: [2, text], readOnly: [6, flag] })],
    persistentVolumeClaim: [[2, 10], message({ claimName: [1, text] })],
    rbd: [
      [2, 11],
      message({ monitors: [1, list(text)], image: [2, text], pool: [4, text], readOnly: [8, flag] }),
    ],
    cinder: [[2, 13], message({ volumeID: [1, text] })],
    azureDisk: [[2, 22], message({ diskURI: [2, text] })],
    portworxVolume: [[2, 24], message({ volumeID: [1, text] })],
    csi: [[2, 28], message({ driver: [1, text] })],
    ephemeral: [[2, 29], message({})],
  }),
  (fields) => (hasSource(fields) ? fields : undefined),
);

export const podSpec = message({
  nodeName: [10, text],
  volumes: [1, list(volume)],
  tolerations: [22, list(toleration)],
  nodeSelector: [7, labels],
  affinity: [
    18,
    message({
      nodeAffinity: [1, nodeAffinity],
      podAffinity: [2, podAffinity],
      podAntiAffinity: [3, podAffinity],
    }),
  ],
  topologySpreadConstraints: [33, list(spreadConstraint)],
  initContainers: [20, list(container)],
  containers: [2, list(container)],
  resources: [40, resources],
  overhead: [32, quantities],
  activeDeadlineSeconds: [5, integer],
  hostNetwork: [11, flag],
  hostUsers: [37, truth],
  schedulerName: [19, text],
  priorityClassName: [24, text],
  priority: [25, integer],
  preemptionPolicy: [31, text],
  runtimeClassName: [29, text],
  os: [36, unlessEmpty(message({ name: [1, text] }))],
  workloadRef: [42, message({ podGroup: [2, text] })],
  schedulingGroup: [43, message({ podGroupName: [1, text] })],
  schedulingGates: [38, list(message({ name: [1, text] }))],
  resourceClaims: [
    39,
    list(message({ name: [1, text], resourceClaimName: [3, text], resourceClaimTemplateName: [4, text] })),
  ],
});

export const podTemplate = message({
  metadata: [1, message({ labels: [11, labels], annotations: [12, annotations] })],
  spec: [2, podSpec],
});

const podCondition = message({
  type: [1, text],
  status: [2, text],
  lastTransitionTime: [4, time],
  reason: [5, text],
  message: [6, text],
});

export const containerStatus = message({
  name: [1, text],
  state: [2, unlessEmpty(message({ waiting: [1, message({ reason: [1, text], message: [2, text] })] }))],
  allocatedResources: [10, quantities],
  resources: [11, message({ requests: [2, quantities] })],
});

export const podStatus = message({
  phase: [1, text],
  conditions: [2, list(podCondition)],
  message: [3, text],
  reason: [4, text],
  startTime: [7, time],
  allocatedResources: [19, quantities],
  resources: [20, message({ requests: [2, quantities] })],
  containerStatuses: [8, list(containerStatus)],
  initContainerStatuses: [10, list(containerStatus)],
  nominatedNodeName: [11, text],
  resourceClaimStatuses: [15, list(message({ name: [1, text], resourceClaimName: [2, text] }))],
});

export const pod = message({ metadata: [1, metadata], spec: [2, podSpec], status: [3, podStatus] });
