import { metadata } from './metadata.ts';
import { taint } from './node.ts';
import { toleration } from './pod.ts';
import { nodeSelector } from './selectors.ts';
import {
  flag,
  integer,
  isObject,
  list,
  map,
  message,
  nonZero,
  quantity,
  refine,
  text,
  textOrEmpty,
  truth,
} from './shape.ts';

// Every version of resource.k8s.io is read into the form of v1. Drivers' opaque configuration is dropped.

const amount = message({ value: [0, quantity] });

/** v1alpha3 has the bare quantity. */
const amounts = map({ ...amount, read: (value) => amount.read(isObject(value) ? value : { value }) });

const selectors = list(message({ cel: [0, message({ expression: [0, text] })] }));

const attribute = message({
  string: [0, textOrEmpty],
  int: [0, integer],
  bool: [0, truth],
  version: [0, text],
});

const REACH = { nodeName: [0, text], nodeSelector: [0, nodeSelector], allNodes: [0, flag] } as const;

const DEVICE = {
  ...REACH,
  attributes: [0, map(attribute)],
  capacity: [0, amounts],
  taints: [0, list(taint)],
  consumesCounters: [0, list(message({ counterSet: [0, text], counters: [0, amounts] }))],
  allowMultipleAllocations: [0, flag],
} as const;

/** Before v1beta2, all but the name is under `basic`. */
export const device = refine(
  message({ name: [0, text], ...DEVICE, basic: [0, message(DEVICE)] }),
  ({ basic, ...fields }) => ({ ...fields, ...basic }),
);

export const resourceSlice = message({
  metadata: [0, metadata],
  spec: [
    0,
    message({
      driver: [0, text],
      pool: [0, message({ name: [0, text], generation: [0, integer], resourceSliceCount: [0, integer] })],
      ...REACH,
      perDeviceNodeSelection: [0, flag],
      devices: [0, list(device)],
      sharedCounters: [0, list(message({ name: [0, text], counters: [0, amounts] }))],
    }),
  ],
});

export const deviceClass = message({
  metadata: [0, metadata],
  spec: [0, message({ selectors: [0, selectors], extendedResourceName: [0, text] })],
});

const WANTED = {
  deviceClassName: [0, text],
  selectors: [0, selectors],
  allocationMode: [0, text],
  count: [0, nonZero],
  adminAccess: [0, flag],
  tolerations: [0, list(toleration)],
  capacity: [0, message({ requests: [0, map(quantity)] })],
} as const;

export const subRequest = message({ name: [0, text], ...WANTED });

/** Before v1beta2, the fields of `exactly` are the request's own. */
const request = refine(
  message({
    name: [0, text],
    exactly: [0, message(WANTED)],
    firstAvailable: [0, list(subRequest)],
    ...WANTED,
  }),
  ({ name = '', exactly, firstAvailable, ...own }) => ({
    name,
    exactly: firstAvailable ? undefined : (exactly ?? own),
    firstAvailable,
  }),
);

const constraint = message({
  requests: [0, list(text)],
  matchAttribute: [0, text],
  distinctAttribute: [0, text],
});

const claimSpec = message({
  devices: [0, message({ requests: [0, list(request)], constraints: [0, list(constraint)] })],
});

export const allocationResult = message({
  request: [0, text],
  driver: [0, text],
  pool: [0, text],
  device: [0, text],
  adminAccess: [0, flag],
  tolerations: [0, list(toleration)],
});

export const resourceClaim = message({
  metadata: [0, metadata],
  spec: [0, claimSpec],
  status: [
    0,
    message({
      allocation: [
        0,
        message({
          devices: [0, message({ results: [0, list(allocationResult)] })],
          nodeSelector: [0, nodeSelector],
        }),
      ],
      reservedFor: [0, list(message({ resource: [0, text], name: [0, text] }))],
    }),
  ],
});

export const resourceClaimTemplate = message({
  metadata: [0, metadata],
  spec: [0, message({ spec: [0, claimSpec] })],
});

export const deviceTaintRule = message({
  metadata: [0, metadata],
  spec: [
    0,
    message({
      deviceSelector: [
        0,
        message({
          driver: [0, text],
          pool: [0, text],
          device: [0, text],
          deviceClassName: [0, text],
          selectors: [0, selectors],
        }),
      ],
      taint: [0, taint],
    }),
  ],
});
