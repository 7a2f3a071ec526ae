import type { taintRoutes } from '@taintmap/api';
import {
  findNodes,
  inventoryCounts,
  listCatalogue,
  listDeviceTaints,
  listTaints,
  nodeDetail,
  nodeRow,
  stagingOf,
  taintDetail,
  type Staging,
} from '@taintmap/core/inventory';
import type { Plan } from '@taintmap/core/plan';
import type { CallContext, Handlers } from '../handler.ts';

const MOST_DEVICE_TAINTS = 200;

export async function stagingFor({
  view,
  planned,
  body,
}: CallContext & { readonly body: { readonly plan?: Plan | undefined } }): Promise<Staging> {
  return stagingOf(view(), await planned(body.plan), body.plan);
}

export const taintHandlers: Handlers<typeof taintRoutes> = {
  'POST /sources/:source/taints': async (call) => call.ask(listTaints(await stagingFor(call), call.body)),
  'POST /sources/:source/taints/counts': async (call) => ({
    ...inventoryCounts(await stagingFor(call)),
    deviceTaints: listDeviceTaints(call.view(), 0).total,
  }),
  'POST /sources/:source/taints/devices': ({ view, body }) =>
    listDeviceTaints(view(), MOST_DEVICE_TAINTS, body.nodes),
  'POST /sources/:source/taints/detail': async (call) => ({
    detail: (await call.ask(taintDetail(await stagingFor(call), call.body.id))) ?? null,
  }),
  'POST /sources/:source/taints/catalogue': async ({ planned, body }) => ({
    entries: listCatalogue(await planned(body.plan)),
  }),
  'POST /sources/:source/taints/nodes': async (call) => {
    const { offset, limit } = call.body;
    const staging = await stagingFor(call);
    const nodes = findNodes(staging, call.body);
    const items = nodes.slice(offset, offset + limit).map((node) => nodeRow(staging, node));
    return { total: nodes.length, offset, items };
  },
  'POST /sources/:source/taints/node-names': async (call) => ({
    names: findNodes(await stagingFor(call), call.body).map(({ name }) => name),
  }),
  'POST /sources/:source/taints/node': async (call) => ({
    detail: nodeDetail(await stagingFor(call), call.body.name) ?? null,
  }),
};
