import { evictionDelay, findWorkload, formatTaint, podsOf } from '@taintmap/core';
import { applyChanges, parseTaintSpecs } from '@taintmap/core/plan';
import { filterOf, judge } from '@taintmap/core/scheduler';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { demoObjects, openDemo } from './index.ts';

const NOW = Date.parse('2026-01-01T12:00:00Z');
let demo;

beforeEach(() => {
  vi.useFakeTimers({ now: NOW });
  demo = openDemo();
});

afterEach(async () => {
  await demo.close();
  vi.useRealTimers();
});

async function edit(name, changes) {
  const basis = await demo.writer.read(name);
  const result = await demo.writer.write(basis, applyChanges(basis, changes));
  vi.advanceTimersByTime(1000);
  return result;
}

const taint = (name, ...specs) => edit(name, parseTaintSpecs(specs));
const taintsOn = (name) => demo.view().node(name).taints.map(formatTaint);
const appsOn = (name) =>
  new Set(
    demo
      .view()
      .podsOn(name)
      .map(({ labels }) => labels.app),
  );
const replicas = (namespace, name) =>
  podsOf(findWorkload(demo.view(), { kind: 'Deployment', namespace, name }));

describe('the generated cluster', () => {
  it('is the same each time', () => {
    expect(demoObjects(NOW)).toEqual(demoObjects(NOW));
  });

  it('overfills no node, and runs no pod that would have been deleted', () => {
    const view = demo.view();
    const misplaced = [...view.pods()].filter((pod) => {
      const node = view.node(pod.nodeName);
      if (!node) return false;
      const filters = judge(view, pod).blockers(node).map(filterOf);
      const isEvicted = evictionDelay(pod.spec.tolerations, node.taints).type === 'untolerated';
      return isEvicted || filters.includes('NodeResourcesFit') || filters.includes('NodePorts');
    });
    expect(view.podCount).toBeGreaterThan(900);
    expect(misplaced.map(({ name }) => name)).toEqual([]);
  });

  it('leaves Pending only the workloads that are meant to be', () => {
    expect([...new Set(demo.view().pendingPods.map(({ labels }) => labels.app))]).toEqual([
      'warehouse-loader',
      'arm-builder',
      'reporting',
      'search',
      'edge-proxy',
      'cilium',
      'batch-scoring',
      'embeddings',
    ]);
  });

  it('has a workload whose pods fail without being Pending', () => {
    const failed = [...demo.view().failedPods.values()].flat();
    expect(failed.map(({ labels, failure }) => `${labels.app} ${failure.reason}`)).toEqual(
      Array(4).fill('pdf-renderer Evicted'),
    );
    expect(replicas('platform', 'pdf-renderer')).toMatchObject([{ phase: 'Running' }]);
  });
});

describe('the writer', () => {
  it('refuses a write on a version that has gone', async () => {
    const stale = await demo.writer.read('general-01');
    await taint('general-01', 'a:NoSchedule');
    expect(await demo.writer.write(stale, { taints: [], unschedulable: true })).toEqual({ type: 'conflict' });
  });

  it('keeps nothing of a dry run, and refuses an invalid taint', async () => {
    const basis = await demo.writer.read('general-01');
    const write = (key, options?) =>
      demo.writer.write(basis, { taints: [{ key, effect: 'NoSchedule' }], unschedulable: false }, options);
    expect((await write('a', { dryRun: true })).type).toBe('written');
    expect((await write('a b')).type).toBe('refused');
    expect(await demo.writer.read('general-01')).toEqual(basis);
  });
});

describe('after an edit', () => {
  it('brings the taint of a cordon', async () => {
    await edit('general-01', [{ type: 'cordon' }]);
    expect(taintsOn('general-01')).toEqual(['node.kubernetes.io/unschedulable:NoSchedule']);
  });

  it('binds the pod that an uncordon frees', async () => {
    await edit('general-12', [{ type: 'uncordon' }]);
    expect(taintsOn('general-12')).toEqual([]);
    expect(demo.view().pod('data', 'search-2')).toMatchObject({ nodeName: 'general-12', phase: 'Running' });
  });

  it.each([
    ['puts back the taint of a condition', 'general-07', 'node.kubernetes.io/unreachable-'],
    [
      'clears a condition taint from a healthy node',
      'general-01',
      'node.kubernetes.io/disk-pressure:NoSchedule',
    ],
    ['puts back an Always taint', 'database-01', 'dedicated-'],
    ['resets the value of an Always taint', 'database-01', 'dedicated=other:NoSchedule'],
  ])('%s', async (_, name, spec) => {
    const before = taintsOn(name);
    expect((await taint(name, spec)).node.taints.map(formatTaint)).not.toEqual(before);
    expect(taintsOn(name)).toEqual(before);
  });

  it('leaves an OnInitialization taint off', async () => {
    await taint('ingress-01', 'dedicated-');
    expect(taintsOn('ingress-01')).toEqual([]);
  });

  it('evicts at once or on a timer, and places the replacements elsewhere', async () => {
    const [{ nodeName }] = replicas('shop', 'checkout');
    await taint(nodeName, 'maintenance:NoExecute');
    expect(appsOn(nodeName)).toContain('checkout');
    expect(appsOn(nodeName)).not.toContain('fluent-bit');
    const [{ uid }] = replicas('shop', 'checkout').filter((pod) => pod.nodeName === nodeName);
    vi.advanceTimersByTime(120_000);
    expect(replicas('shop', 'checkout').map((pod) => pod.uid)).not.toContain(uid);
    expect(replicas('shop', 'checkout').filter(({ ready }) => ready)).toHaveLength(30);
  });

  it("makes a DaemonSet's missing pod once the taint has gone", async () => {
    expect(appsOn('gpu-01')).not.toContain('fluent-bit');
    await taint('gpu-01', 'nvidia.com/gpu-');
    expect(appsOn('gpu-01')).toContain('fluent-bit');
  });
});
