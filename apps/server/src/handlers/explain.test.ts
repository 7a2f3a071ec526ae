import { ROUTES } from '@taintmap/api';
import { node, pod, viewOf, workload } from '@taintmap/core/testing';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { fixedSource } from '../testing/fixed-source.ts';
import { startTestServer } from '../testing/test-server.ts';

const message = '0/2 nodes are available: 1 Insufficient cpu, 1 node(s) had untolerated taint(s).';
const status = { conditions: [{ type: 'PodScheduled', status: 'False', message }] };
const replicas = Array.from({ length: 400 }, (_, index) =>
  pod(`search-${index}`, { namespace: 'shop', owner: 'StatefulSet/search', nodeSelector: { pool: 'db' } }),
);
const view = viewOf([
  node('db', { taints: ['pool=db:NoSchedule'], labels: { pool: 'db' }, allocatable: { cpu: '8' } }),
  node('open'),
  ...replicas,
  pod('report', { namespace: 'shop', nodeSelector: { pool: 'db' } }),
  pod('large', { namespace: 'lab', requests: { cpu: '6' }, status }),
  pod('front-1', { namespace: 'shop', node: 'open', owner: 'StatefulSet/front' }),
  workload('Deployment', 'absent', { namespace: 'lab', metadata: { uid: 'uid-absent' } }),
  workload('Deployment', 'parked', { namespace: 'lab', replicas: 0, metadata: { uid: 'uid-parked' } }),
]);

let server, id, plan;

beforeAll(async () => {
  server = await startTestServer(fixedSource(view));
  const { cluster, ...started } = await server.json('/status');
  id = started.id;
  const edit = { nodes: [{ name: 'db', uid: 'uid-db' }], changes: [{ type: 'remove', key: 'pool' }] };
  plan = { version: 1, cluster, edits: [edit] };
});

afterAll(() => server.close());

async function ask(route, body) {
  const answer = await server.json(`/sources/${id}/${route}`, body);
  expect(ROUTES[`POST /sources/:source/${route}`].response.parse(answer)).toEqual(answer);
  return answer;
}

function outline({ causes }) {
  return causes.map(({ title, lines }) => [
    title,
    ...lines.map((line) => `${line.workload.name} ${line.pods}`),
  ]);
}

describe('pending', () => {
  it('groups by cause, with one line for 400 replicas', async () => {
    const answer = await ask('pending', {});
    expect(outline(answer)).toEqual([
      ['Taint pool=db:NoSchedule', 'search 400', 'report 1'],
      ['Not enough cpu', 'large 1'],
      ['No pod was created', 'absent 0'],
    ]);
    expect(answer.namespaces).toEqual(['lab', 'shop']);
  });

  it.each([
    [{ text: 'SEARCH-399' }, [['Taint pool=db:NoSchedule', 'search 400']]],
    [{ namespace: 'lab', text: 'cpu' }, [['Not enough cpu', 'large 1']]],
    [{ cause: 'Taint pool=db:NoSchedule', offset: 1, limit: 1 }, [['Taint pool=db:NoSchedule', 'report 1']]],
  ])('narrows by %j', async (filters, expected) => {
    expect(outline(await ask('pending', filters))).toEqual(expected);
  });

  it.each([
    ['front', { kind: 'StatefulSet', namespace: 'shop', name: 'front' }],
    ['shop/front-1', { kind: 'Pod', namespace: 'shop', name: 'front-1' }],
  ])('finds what is not Pending by %s', async (text, found) => {
    expect((await ask('pending', { text })).others).toEqual([found]);
  });

  it('leaves out the pods that a plan places, and marks what it changes', async () => {
    const { causes } = await ask('pending', { plan });
    expect(causes.map(({ type, pods, lines }) => [type, pods, lines[0].changedByPlan])).toEqual([
      // Of 402, the node takes its most: 110.
      ['resources', 292, true],
      ['not-created', 0, false],
    ]);
  });
});

describe('explain', () => {
  const large = { kind: 'Pod', namespace: 'lab', name: 'large' };

  it("tells of a workload's Pending pod", async () => {
    const answer = await ask('explain', { kind: 'StatefulSet', namespace: 'shop', name: 'search' });
    expect(answer).toMatchObject({
      kind: 'Pod',
      name: 'search-0',
      state: 'unschedulable',
      nodeCount: 2,
      blockedGroups: 2,
    });
  });

  it('answers under a plan, which does not outdate the message', async () => {
    const before = await ask('explain', large);
    expect(await ask('explain', { ...large, plan })).toMatchObject({
      state: 'schedulable',
      feasibleNodes: { count: 1, names: ['db'] },
      withoutPlan: before.summary,
      schedulerMessage: { message, outdated: false },
    });
  });

  it('names what is not there', async () => {
    const response = await server.request(`/sources/${id}/explain`, { ...large, name: 'gone' });
    expect([response.status, (await response.json()).error.message]).toEqual([
      404,
      'There is no Pod lab/gone.',
    ]);
  });
});
