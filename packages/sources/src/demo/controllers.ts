import type { Labels, Toleration } from '@taintmap/core';
import type { App } from './apps.ts';
import { DAY, head, MINUTE, suffix, type DemoObject } from './object.ts';
import { claimSpec, CLAIM_NAME } from './storage.ts';

export interface Template {
  readonly metadata: { readonly labels: Labels; readonly annotations?: Labels };
  readonly spec: {
    readonly tolerations?: readonly Toleration[];
    readonly hostNetwork?: boolean;
    readonly [field: string]: unknown;
  };
}

export interface Controllers {
  /** The top owner first. The last one owns the pods. */
  readonly chain: readonly DemoObject[];
  readonly template: Template;
}

function templateOf(app: App): Template {
  const gpus = app.gpus ? { 'nvidia.com/gpu': `${app.gpus}` } : {};
  const container = {
    name: app.name,
    image: `registry.example/${app.namespace}/${app.name}:1.8.2`,
    resources: {
      requests: { cpu: app.cpu, memory: app.memory, ...gpus },
      limits: { memory: app.memory, ...gpus },
    },
    ports: app.hostPort && [{ containerPort: app.hostPort, hostPort: app.hostPort, protocol: 'TCP' }],
  };
  return {
    metadata: { labels: { app: app.name, ...app.labels }, annotations: app.annotations },
    spec: {
      containers: [container],
      nodeSelector: app.nodeSelector,
      tolerations: app.tolerations,
      restartPolicy: app.kind.endsWith('Job') ? 'Never' : 'Always',
      ...app.spec,
    },
  };
}

export function controllersOf(app: App, now: number): Controllers {
  const { kind, namespace, name, replicas } = app;
  const template = templateOf(app);
  const selector = { matchLabels: template.metadata.labels };
  const top = head(kind.endsWith('Job') ? 'batch/v1' : 'apps/v1', kind, {
    namespace,
    name,
    created: now - (kind === 'Job' ? 300 * MINUTE : 120 * DAY),
    labels: { app: name, ...(app.helm && { 'app.kubernetes.io/managed-by': 'Helm' }) },
    annotations: app.helm ? { 'meta.helm.sh/release-name': name } : undefined,
  });
  const jobSpec = { parallelism: replicas, completions: replicas, template };
  // The pods carry no revision hash, so with a rolling update a real controller would replace them all.
  const updateStrategy = { type: 'OnDelete' };
  switch (kind) {
    case 'Pod':
      return { chain: [], template };
    case 'DaemonSet':
      return { chain: [{ ...top, spec: { selector, template, updateStrategy } }], template };
    case 'Job':
      return { chain: [{ ...top, spec: jobSpec }], template };
    case 'StatefulSet': {
      const volumeClaimTemplates = [{ metadata: { name: CLAIM_NAME }, spec: claimSpec(app) }];
      const spec = {
        replicas,
        serviceName: name,
        podManagementPolicy: 'Parallel',
        updateStrategy,
        selector,
        template,
        volumeClaimTemplates,
      };
      return { chain: [{ ...top, spec }], template };
    }
    case 'CronJob': {
      const spec = { schedule: '0 * * * *', concurrencyPolicy: 'Forbid', jobTemplate: { spec: jobSpec } };
      const job = head('batch/v1', 'Job', {
        namespace,
        name: `${name}-29453760`,
        created: now - 45 * MINUTE,
        owner: top,
      });
      return {
        chain: [
          { ...top, spec },
          { ...job, spec: jobSpec },
        ],
        template,
      };
    }
    case 'Deployment': {
      const hash = suffix(name, 9);
      const labels = { ...template.metadata.labels, 'pod-template-hash': hash };
      const hashed = { ...template, metadata: { ...template.metadata, labels } };
      const set = head('apps/v1', 'ReplicaSet', {
        namespace,
        name: `${name}-${hash}`,
        labels,
        created: now - 2 * DAY,
        owner: top,
      });
      return {
        chain: [
          { ...top, spec: { replicas, selector, template } },
          { ...set, spec: { replicas, selector: { matchLabels: labels }, template: hashed } },
        ],
        template: hashed,
      };
    }
  }
}

export function budgetOf(app: App, healthy: number, now: number): DemoObject[] {
  const { namespace, name, replicas, budget } = app;
  if (!budget) return [];
  const desiredHealthy = 'minAvailable' in budget ? budget.minAvailable : replicas - budget.maxUnavailable;
  const disruptionsAllowed = Math.max(0, healthy - desiredHealthy);
  return [
    {
      ...head('policy/v1', 'PodDisruptionBudget', { namespace, name, created: now - 120 * DAY }),
      spec: { ...budget, selector: { matchLabels: { app: name } } },
      status: { currentHealthy: healthy, desiredHealthy, expectedPods: replicas, disruptionsAllowed },
    },
  ];
}
