import { pod, taint } from './objects.ts';

const DRIVER = 'gpu.example.com';

export function resource(kind, name, spec, { status, version = 'v1' } = {}) {
  return {
    apiVersion: `resource.k8s.io/${version}`,
    kind,
    metadata: { name, uid: `uid-${name}` },
    spec,
    status,
  };
}

export const GPU_CLASS = resource('DeviceClass', 'gpu', {});

/** Devices gpu-0 and up. Each is its fields, or the text of its taint. */
export function slice(nodeName, devices, fields = {}) {
  return resource('ResourceSlice', nodeName, {
    driver: DRIVER,
    nodeName,
    pool: { name: nodeName, generation: 1, resourceSliceCount: 1 },
    devices: devices.map((each, index) => ({
      name: `gpu-${index}`,
      ...(typeof each === 'string' ? { taints: [taint(each)] } : each),
    })),
    ...fields,
  });
}

export function wanting(request = {}) {
  return { devices: { requests: [{ name: 'gpu', exactly: { deviceClassName: 'gpu', ...request } }] } };
}

export function claimTemplate(request?) {
  return resource('ResourceClaimTemplate', 'gpus', { spec: wanting(request) });
}

export const FROM_TEMPLATE = { resourceClaims: [{ name: 'gpu', resourceClaimTemplateName: 'gpus' }] };

/** A running pod, and the claim through which it holds these devices of its node. */
export function holder(name, node, indexes, { tolerations, ...options } = {}) {
  const results = indexes.map((index) => ({
    request: 'gpu',
    driver: DRIVER,
    pool: node,
    device: `gpu-${index}`,
    tolerations,
  }));
  const matchFields = [{ key: 'metadata.name', operator: 'In', values: [node] }];
  const status = {
    allocation: { devices: { results }, nodeSelector: { nodeSelectorTerms: [{ matchFields }] } },
    reservedFor: [{ resource: 'pods', name }],
  };
  const resourceClaimStatuses = [{ name: 'gpu', resourceClaimName: `${name}-gpu` }];
  return [
    pod(name, { node, ...FROM_TEMPLATE, status: { resourceClaimStatuses }, ...options }),
    resource('ResourceClaim', `${name}-gpu`, wanting({ count: indexes.length, tolerations }), { status }),
  ];
}

export function taintRule(name, deviceSelector, text) {
  return resource('DeviceTaintRule', name, { deviceSelector, taint: taint(text) }, { version: 'v1alpha3' });
}
