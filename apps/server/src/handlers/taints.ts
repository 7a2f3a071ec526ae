import type { taintRoutes } from '@taintmap/api';
import {
  findNodes,
  inventoryCounts,
  listCatalogue,
  listTaints,
  nodeDetail,
  nodeRow,
  stagingOf,
  taintDetail,
  type Staging,
} from '@taintmap/core/inventory';
import type { Plan } from '@taintmap/core/plan';
import type { CallContext, Handlers } from '../handler.ts';

export function stagingFor({
  view,
  body,
}: CallContext & { readonly body: { readonly plan?: Plan | undefined } }): Staging {
  return stagingOf(view(), view(body.plan), body.plan);
}

export const taintHandlers: Handlers<typeof taintRoutes> = {
  'POST /sources/:source/taints': (call) => call.ask(listTaints(stagingFor(call), call.body)),
  'POST /sources/:source/taints/counts': (call) => inventoryCounts(stagingFor(call)),
  'POST /sources/:source/taints/detail': async (call) => ({
    detail: (await call.ask(taintDetail(stagingFor(call), call.body.id))) ?? null,
  }),
  'POST /sources/:source/taints/catalogue': ({ view, body }) => ({ entries: listCatalogue(view(body.plan)) }),
  'POST /sources/:source/taints/nodes': (call) => {
    const { offset, limit } = call.body;
    const staging = stagingFor(call);
    const nodes = findNodes(staging, call.body);
    const items = nodes.slice(offset, offset + limit).map((node) => nodeRow(staging, node));
    return { total: nodes.length, offset, items };
  },
  'POST /sources/:source/taints/node-names': (call) => ({
    names: findNodes(stagingFor(call), call.body).map(({ name }) => name),
  }),
  'POST /sources/:source/taints/node': (call) => ({
    detail: nodeDetail(stagingFor(call), call.body.name) ?? null,
  }),
};
