import { taintsAsWritten } from './karpenter.ts';
import { metadata } from './metadata.ts';
import { integer, isObject, list, message, text, unlessEmpty } from './shape.ts';

export const machineTaint = message({
  key: [0, text],
  value: [0, text],
  effect: [0, text],
  propagation: [0, text],
});

const taints = [0, list(machineTaint)] as const;
const reference = message({ kind: [0, text], name: [0, text], namespace: [0, text] });
const withTaints = message({ taints });
/** v1beta2 has the taints under `spec`; v1beta1 has them one level up. */
const machineTemplate = message({ taints, spec: [0, withTaints] });
/** A ClusterClass names the template in `bootstrap.templateRef`; v1beta1 in `template.bootstrap.ref`. */
const workerEntries = list(
  message({
    name: [0, text],
    class: [0, text],
    taints,
    bootstrap: [0, message({ templateRef: [0, reference] })],
    template: [0, message({ bootstrap: [0, message({ ref: [0, reference] })] })],
  }),
);
export const TAINTS_FLAG = 'register-with-taints';
const flagMap = unlessEmpty(message({ [TAINTS_FLAG]: [0, text] }));
/** v1beta1 has a map of flags, and v1beta2 a list of names and values. No other flag is kept. */
export const kubeletArgs: typeof flagMap = {
  ...flagMap,
  read: (args) =>
    flagMap.read(
      Array.isArray(args)
        ? Object.fromEntries(args.filter(isObject).map(({ name, value }) => [name, value]))
        : args,
    ),
};
const joining = message({
  nodeRegistration: [0, message({ taints: [0, taintsAsWritten], kubeletExtraArgs: [0, kubeletArgs] })],
});
/** Its files, users and commands can hold secrets, and are not read. */
const kubeadmConfig = message({ joinConfiguration: [0, joining] });
const controlPlaneSpec = message({
  machineTemplate: [0, machineTemplate],
  kubeadmConfigSpec: [0, kubeadmConfig],
});
const workers = message({ machineDeployments: [0, workerEntries], machinePools: [0, workerEntries] });

export const machine = message({
  metadata: [0, metadata],
  spec: [0, message({ clusterName: [0, text], providerID: [0, text], taints })],
  status: [0, message({ nodeRef: [0, message({ name: [0, text] })] })],
});

/** MachineSets, MachineDeployments and MachinePools. */
export const machineGroup = message({
  metadata: [0, metadata],
  spec: [
    0,
    message({
      clusterName: [0, text],
      replicas: [0, integer],
      template: [
        0,
        message({ spec: [0, message({ taints, bootstrap: [0, message({ configRef: [0, reference] })] })] }),
      ],
    }),
  ],
});

export const controlPlane = message({
  metadata: [0, metadata],
  spec: [0, controlPlaneSpec],
});

export const controlPlaneTemplate = message({
  metadata: [0, metadata],
  spec: [0, message({ template: [0, message({ spec: [0, controlPlaneSpec] })] })],
});

export const configTemplate = message({
  metadata: [0, metadata],
  spec: [0, message({ template: [0, message({ spec: [0, kubeadmConfig] })] })],
});

/** v1beta2 names the template in `templateRef`; v1beta1 in `ref`. */
const controlPlaneClass = message({ taints, templateRef: [0, reference], ref: [0, reference] });

export const clusterClass = message({
  metadata: [0, metadata],
  spec: [0, message({ controlPlane: [0, controlPlaneClass], workers: [0, workers] })],
});

const present = [0, message({})] as const;
/** It may not be left empty, so a patch has to know whether it holds more than taints. */
const topologyControlPlane = message({
  taints,
  replicas: [0, integer],
  readinessGates: [0, list(message({}))],
  metadata: present,
  rollout: present,
  healthCheck: present,
  deletion: present,
  variables: present,
});

export const cluster = message({
  metadata: [0, metadata],
  spec: [
    0,
    message({
      topology: [
        0,
        message({
          class: [0, text],
          classNamespace: [0, text],
          classRef: [0, reference],
          controlPlane: [0, topologyControlPlane],
          workers: [0, workers],
        }),
      ],
    }),
  ],
});
