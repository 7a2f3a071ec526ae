import type { objectRoutes } from '@taintmap/api';
import {
  matchesSelector,
  parseSelector,
  refOf,
  shownAmong,
  shownPods,
  topOwnerOf,
  type Pod,
} from '@taintmap/core';
import type { Handlers } from '../handler.ts';
import { pageOf } from '../paging.ts';

export const objectHandlers: Handlers<typeof objectRoutes> = {
  'GET /sources/:source/nodes': async ({ query, view: viewOf, ask }) => {
    const view = viewOf();
    const selector = parseSelector(query.labelSelector ?? '');
    const page = await ask(pageOf(view.nodes, (node) => matchesSelector(selector, node.labels), query));
    const items = page.items.map((node) => ({
      name: node.name,
      uid: node.uid,
      created: node.created,
      labels: node.labels,
      taints: node.taints,
      unschedulable: node.unschedulable,
      allocatable: node.allocatable,
      conditions: node.conditions.map(({ type, status }) => ({ type, status })),
      pods: view.podsOn(node.name).length,
    }));
    return { revision: view.revision, ...page, items };
  },

  'GET /sources/:source/pods': async ({ query, view: viewOf, ask }) => {
    const view = viewOf();
    const selector = parseSelector(query.labelSelector ?? '');
    const isWanted = (pod: Pod): boolean =>
      pod.namespace === (query.namespace ?? pod.namespace) &&
      (query.labelSelector === undefined || matchesSelector(selector, pod.labels));
    const page = await ask(
      pageOf(
        query.node ? shownAmong(view.audience, view.podsOn(query.node)) : shownPods(view),
        isWanted,
        query,
      ),
    );
    const items = page.items.map((pod) => ({
      namespace: pod.namespace,
      name: pod.name,
      uid: pod.uid,
      created: pod.created,
      labels: pod.labels,
      workload: refOf(topOwnerOf(view, pod)),
      nodeName: pod.nodeName,
      phase: pod.phase,
      ready: pod.ready,
      tolerations: pod.spec.tolerations,
      nodeSelector: pod.spec.fields.nodeSelector,
      requests: pod.spec.requests,
    }));
    return { revision: view.revision, ...page, items };
  },
};
