import { ALL_KINDS, Cluster, COMPLETE, project, type Question, type View } from '@taintmap/core';
import { compareSources } from '@taintmap/core/diff';
import { Explainer, waitingSubjects } from '@taintmap/core/explain';
import { findingsOf } from '@taintmap/core/findings';
import { impactOf } from '@taintmap/core/impact';
import type { Change } from '@taintmap/core/plan';
import { diffOf, diffReportOf, impactReportOf, whatIfOf, whatIfReportOf } from '@taintmap/core/reports';
import { bareNode, HOSTNAME, manifestOf, storedObjectsOf, type BareWorkload } from './bare-objects.ts';
import type { Json } from './pod-parts.ts';

/** A question that is asked at one size, and again at ten times that. */
export interface GrowthCase {
  readonly name: string;
  readonly size: number;
  readonly at: (size: number) => { objects: Json[]; ask: (view: View) => Question<unknown> };
}

const LISTED = 50;
const EVICT = { type: 'add', taint: { key: 'retire', effect: 'NoExecute' } } as const;

export function viewOf(objects: readonly Json[]): View {
  const cluster = new Cluster({ now: () => 0 });
  for (const kind of ALL_KINDS) cluster.setCoverage(kind, COMPLETE);
  for (const object of objects) cluster.apply(project(object, { origin: { file: 'growth.json' } }));
  return cluster.view();
}

function times<T = Json>(count: number, make: (index: number) => NoInfer<T | T[]>): T[] {
  return Array.from({ length: count }, (_, index) => index).flatMap(make);
}

function apart(name: string): Json {
  const terms = [{ labelSelector: { matchLabels: { app: name } }, topologyKey: HOSTNAME }];
  return { affinity: { podAntiAffinity: { requiredDuringSchedulingIgnoredDuringExecution: terms } } };
}

/** As many Deployments as nodes, and three pods to a node. */
function busyCluster(size: number, own: (index: number) => Partial<BareWorkload> = () => ({})): Json[] {
  return times(size, (index) => [
    bareNode(index),
    ...storedObjectsOf({
      name: `app-${index}`,
      replicas: 3,
      nodeOf: (replica) => (index + replica) % size,
      ...own(index),
    }),
  ]);
}

function distinctTaints(size: number): Json[] {
  return times(size, (index) => [
    bareNode(index, [{ key: `example.com/key-${index}`, effect: 'NoSchedule' }]),
    manifestOf({ name: `app-${index}`, replicas: 1 }),
  ]);
}

function* preview(view: View, share: number, changes: readonly Change[]): Question<unknown> {
  const nodes = view.nodes.slice(0, view.nodes.length * share).map(({ name, uid }) => ({ name, uid }));
  const impact = yield* impactOf(view, { version: 1, cluster: '', edits: [{ nodes, changes }] });
  return yield* impactReportOf(impact, LISTED, undefined);
}

function* whatIf(view: View, action: 'lose' | 'drain'): Question<unknown> {
  const asked = { action, nodes: view.nodes.slice(0, view.nodes.length / 2) };
  return yield* whatIfReportOf(yield* impactOf(view, undefined, whatIfOf(asked)), asked, LISTED, undefined);
}

/** As `taintmap explain` does with no name. */
function* explainAll(view: View): Question<unknown> {
  const explainer = new Explainer(view, { destination: undefined, mostFixes: 1 });
  const answers: unknown[] = [];
  for (const subject of waitingSubjects(view, { alsoIdle: true })) {
    const { summary, fixes } = yield* explainer.explainInSteps(subject, { everyBlocker: false });
    answers.push([summary, fixes[0]?.summary]);
  }
  return answers;
}

function* diff(old: View, next: View): Question<unknown> {
  return yield* diffReportOf(yield* diffOf(yield* compareSources(old, next)), LISTED);
}

export const GROWTH_CASES: readonly GrowthCase[] = [
  {
    name: 'NoExecute on half the nodes, with an anti-affine StatefulSet on all',
    size: 500,
    at: (size) => ({
      objects: [
        ...times(size, (index) => bareNode(index)),
        ...storedObjectsOf({
          kind: 'StatefulSet',
          name: 'db',
          replicas: size,
          spec: apart('db'),
          nodeOf: (replica) => replica,
        }),
      ],
      ask: (view) => preview(view, 1 / 2, [EVICT]),
    }),
  },
  {
    name: 'explain, with a taint key for each node and as many Deployments',
    size: 100,
    at: (size) => ({ objects: distinctTaints(size), ask: explainAll }),
  },
  {
    name: 'A preview of many changes on 100 nodes',
    size: 10,
    at: (size) => {
      const changes = times<Change>(size, (index) => ({
        type: 'add',
        taint: { key: `key-${index}`, effect: 'NoSchedule' },
      }));
      return { objects: busyCluster(100), ask: (view) => preview(view, 1, changes) };
    },
  },
  {
    name: 'Losing half the nodes of a full cluster',
    size: 300,
    at: (size) => ({ objects: busyCluster(size, () => ({ cpu: '1' })), ask: (view) => whatIf(view, 'lose') }),
  },
  {
    name: 'Draining half the nodes, with a budget for each Deployment',
    size: 300,
    at: (size) => ({
      objects: [
        ...busyCluster(size),
        ...times(size, (index) => ({
          apiVersion: 'policy/v1',
          kind: 'PodDisruptionBudget',
          metadata: { name: `app-${index}` },
          spec: { maxUnavailable: 1, selector: { matchLabels: { app: `app-${index}` } } },
        })),
      ],
      ask: (view) => whatIf(view, 'drain'),
    }),
  },
  {
    name: 'NoExecute on half the nodes, where replacements preempt',
    size: 300,
    at: (size) => ({
      objects: busyCluster(size, (index) => ({ cpu: '1', spec: { priority: index % 4 } })),
      ask: (view) => preview(view, 1 / 2, [EVICT]),
    }),
  },
  {
    name: 'A deploy check of as many new Deployments as nodes',
    size: 100,
    at: (size) => ({
      objects: [
        ...busyCluster(size),
        ...times(size, (index) =>
          manifestOf({ name: `new-${index}`, replicas: 2, spec: apart(`new-${index}`) }),
        ),
      ],
      ask: explainAll,
    }),
  },
  {
    name: 'A diff in which one of two pools gains a taint',
    size: 300,
    at: (size) => {
      const tainted = times(size / 2, (index) => bareNode(2 * index, [EVICT.taint]));
      const next = viewOf([...busyCluster(size), ...tainted]);
      return { objects: busyCluster(size), ask: (view) => diff(view, next) };
    },
  },
  {
    name: 'Findings, with a taint key for each node and as many Deployments',
    size: 100,
    at: (size) => ({ objects: distinctTaints(size), ask: findingsOf }),
  },
];
