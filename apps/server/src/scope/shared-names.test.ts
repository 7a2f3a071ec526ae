import { node, nodePool, pod, viewOf, workload } from '@taintmap/core/testing';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { send } from '../testing/every-route.ts';
import { fixedSource } from '../testing/fixed-source.ts';
import { startScopedServer } from '../testing/scoped-server.ts';

const SOURCE = '/api/v1/sources/{source}';
const claim = { name: 'disk', persistentVolumeClaim: { claimName: 'data-db-0' } };
const message = '0/1 nodes are available: persistentvolumeclaim "data-db-0" not found.';
const images = ['app:1', 'secret-model:2'].map((name, index) => ({ names: [name], sizeBytes: index + 1 }));
const host = node('n1', { labels: { 'karpenter.sh/nodepool': 'default' } });

let server;
beforeAll(async () => {
  const view = viewOf([
    { ...host, status: { ...host.status, images } },
    nodePool('default', { taints: [{ key: 'ml/train', effect: 'NoSchedule' }] }),
    workload('Deployment', 'default', { namespace: 'karpenter' }),
    ...['train', 'data-db-0'].map((name) => pod(name, { namespace: 'ml', node: 'n1' })),
    pod('web', { namespace: 'app', node: 'n1' }),
    pod('db-0', {
      namespace: 'shop',
      volumes: [claim],
      status: { conditions: [{ type: 'PodScheduled', status: 'False', reason: 'Unschedulable', message }] },
    }),
    pod('web', { namespace: 'shop', nodeSelector: { 'app/web': 'yes', namespace: 'ml' } }),
  ]);
  server = await startScopedServer(fixedSource(view));
});
afterAll(() => server.close());

const ask = async (namespaces, operation, body?) =>
  JSON.parse((await send(server.clientFor(namespaces), operation.replace(' ', ` ${SOURCE}/`), body)).text);

test.each([
  ['POST pools', {}],
  ['POST plan/suggestions', {}],
  ['POST explain', { kind: 'Pod', namespace: 'shop', name: 'db-0' }],
  ['POST explain', { kind: 'Pod', namespace: 'shop', name: 'web' }],
])('%s %j is whole, although other teams have objects of the same names', async (operation, body) => {
  const answer = await ask(['shop'], operation, body);
  expect(answer).not.toHaveProperty('error');
  expect(answer).toEqual(await ask('all', operation, body));
});

test("a snapshot keeps the team's keys, and of a node's images only the team's", async () => {
  const [mine, whole] = [await ask(['shop'], 'GET snapshot'), await ask('all', 'GET snapshot')];
  expect(JSON.stringify(mine)).not.toContain('[hidden]');
  const sizesIn = ({ items }) => items[0].status.images.map(({ sizeBytes }) => sizeBytes).toSorted();
  expect([sizesIn(mine), sizesIn(whole)]).toEqual([[1], [1, 2]]);
});
