import { answer } from '@taintmap/core';
import { clusterOf, node, pod } from '@taintmap/core/testing';
import { expect, onTestFinished, test, vi } from 'vitest';
import { scrape } from './scrape.ts';
import { MOST_TAINT_SERIES } from './taint-counts.ts';

async function seriesOf(objects, status = {}, settings = {}) {
  const view = clusterOf(objects).view();
  const source = {
    view: () => view,
    status: () => ({ type: 'live', ready: true, freshness: { state: 'live' }, ...status }),
  };
  const text = await answer(scrape(source, { version: '1.0.0', ...settings })).metrics();
  return Object.fromEntries([...text.matchAll(/^taintmap_(.*) (\S+)$/gm)].map(([, name, n]) => [name, +n]));
}

test('counts nodes by taint key and effect, findings by rule and Pending pods by cause', async () => {
  const series = await seriesOf([
    node('a', { taints: ['team=a:NoSchedule', 'team=a:NoExecute'] }),
    node('b', { taints: ['team=b:NoSchedule', 'NodeWithImpairedVolumes=true:NoSchedule'] }),
    pod('waiting-1'),
    pod('waiting-2'),
  ]);
  expect(series).toMatchObject({
    nodes: 2,
    pods: 2,
    data_age_seconds: 0,
    'tainted_nodes{key="team",effect="NoSchedule"}': 2,
    'tainted_nodes{key="team",effect="NoExecute"}': 1,
    'findings{rule="impaired-volumes",severity="error"}': 1,
    'findings{rule="eviction-loop",severity="error"}': 0,
    'pending_pods{cause="taint"}': 2,
    'pending_pods{cause="resources"}': 0,
  });
});

test('Pending pods are counted by namespace only on request, and a cause with none keeps its zero', async () => {
  const objects = [
    node('a', { taints: ['team=a:NoSchedule'] }),
    pod('one', { namespace: 'shop' }),
    pod('two', { namespace: 'shop' }),
    pod('three', { namespace: 'ml' }),
  ];
  const pendingWith = async (settings) =>
    Object.entries(await seriesOf(objects, {}, settings)).filter(([name]) => /"(?:taint|cordon)"/.test(name));
  expect(Object.fromEntries(await pendingWith({ metricsNamespaceLabel: true }))).toEqual({
    'pending_pods{cause="taint",namespace="shop"}': 2,
    'pending_pods{cause="taint",namespace="ml"}': 1,
    'pending_pods{cause="cordon"}': 0,
  });
  expect(Object.fromEntries(await pendingWith({}))).toEqual({
    'pending_pods{cause="taint"}': 3,
    'pending_pods{cause="cordon"}': 0,
  });
});

test('no series is added when every node has keys of its own, and a well-known taint keeps its series', async () => {
  const cluster = (size) => [
    ...Array.from({ length: size }, (_, n) => [
      node(`n${n}`, { taints: [`a${n}:NoSchedule`, `b${n}:NoSchedule`] }),
      pod(`p${n}`),
    ]).flat(),
    node('z', { taints: ['node.kubernetes.io/unreachable:NoExecute'] }),
  ];
  const [small, large] = [await seriesOf(cluster(150)), await seriesOf(cluster(300))];
  expect(Object.keys(large)).toHaveLength(Object.keys(small).length);
  expect(Object.keys(large).filter((name) => name.startsWith('tainted'))).toHaveLength(MOST_TAINT_SERIES + 1);
  expect(large).toMatchObject({
    'tainted_nodes{key="node.kubernetes.io/unreachable",effect="NoExecute"}': 1,
    'tainted_nodes{key="(other)",effect="NoSchedule"}': 300,
  });
});

test("a key from a file stays inside its label's quotes", async () => {
  const taints = [{ key: 'a"} 1\ntaintmap_ready 0\\', effect: 'NoSchedule' }];
  expect(await seriesOf([{ ...node('a'), spec: { taints } }])).toMatchObject({
    ready: 1,
    [String.raw`tainted_nodes{key="a\"} 1\ntaintmap_ready 0\\",effect="NoSchedule"}`]: 1,
  });
});

test.each([
  [{ state: 'stale', since: 910_000 }, 90],
  [{ state: 'fixed', asOf: 400_000 }, 600],
  [{ state: 'fixed' }, undefined],
])('the age of data that is %j is %s', async (freshness, seconds) => {
  vi.setSystemTime(1_000_000);
  onTestFinished(() => void vi.useRealTimers());
  expect((await seriesOf([], { freshness })).data_age_seconds).toBe(seconds);
});

test('a cluster that is half loaded reports no figures', async () => {
  expect(await seriesOf([node('a')], { ready: false, freshness: { state: 'loading' } })).toEqual({
    'info{version="1.0.0",source="live"}': 1,
    ready: 0,
  });
});
