import { answer } from '@taintmap/core';
import { openDemo } from '@taintmap/sources/demo';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { CONTEXT_IDLE_MS, MOST_UPLOADS, SourceRegistry, UPLOAD_IDLE_MS } from './registry.ts';

const demo = openDemo();
const copy = () => ({ ...demo, close: vi.fn(async () => {}) });

function setUp({ readOnly = false, open = vi.fn(copy) } = {}) {
  const registry = new SourceRegistry({
    initial: copy(),
    offers: () => [{ type: 'live', name: 'staging', open }],
    readOnly,
  });
  return { registry, open, ids: () => registry.opened().map(({ id }) => id) };
}

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

test('a context is listed at once, and loaded once however many ask for it', async () => {
  const { registry, open } = setUp();
  expect(registry.list().map(({ id }) => id)).toEqual(['demo', 'staging']);
  expect(open).not.toHaveBeenCalled();
  await Promise.all([registry.lease('staging'), registry.lease('staging')]);
  expect(open).toHaveBeenCalledOnce();
});

test('a context is dropped when idle, never while in use, and the first source never', async () => {
  const { registry, ids } = setUp();
  const { opened, release } = await registry.lease('staging');
  vi.advanceTimersByTime(2 * CONTEXT_IDLE_MS);
  expect(ids()).toEqual(['demo', 'staging']);
  release();
  vi.advanceTimersByTime(CONTEXT_IDLE_MS);
  expect(ids()).toEqual(['demo']);
  expect(opened.source.close.mock.calls).toHaveLength(1);
});

test('a context that failed to open is tried again', async () => {
  const { registry } = setUp({ open: vi.fn(copy).mockRejectedValueOnce(new Error('no')) });
  await expect(registry.lease('staging')).rejects.toThrow('no');
  expect((await registry.lease('staging')).opened.id).toBe('staging');
});

test('past the cap the upload used longest ago goes, and all expire', async () => {
  const { registry, ids } = setUp();
  const [first, second] = Array.from({ length: MOST_UPLOADS }, () => registry.addUpload(copy()).id);
  (await registry.lease(first)).release();
  registry.addUpload(copy());
  expect(ids()).toContain(first);
  await expect(registry.lease(second)).rejects.toMatchObject({ next: 'Upload the files again.' });
  vi.advanceTimersByTime(UPLOAD_IDLE_MS);
  expect(ids()).toEqual(['demo']);
});

test.each(['demo', 'staging'])('read-only reaches the writer of %s', async (id) => {
  const { opened } = await setUp({ readOnly: true }).registry.lease(id);
  const node = await opened.source.writer.read(demo.view().nodes[0].name);
  expect(opened.status().edit).toEqual({ allowed: false, reason: expect.stringContaining('--read-only') });
  await expect(opened.source.writer.write(node, node)).rejects.toMatchObject({ code: 'read-only' });
});

test('equal plans share a view, and a plan for another cluster is refused', async () => {
  const { initial } = setUp().registry;
  await initial.identify();
  const view = demo.view();
  const edits = [
    { nodes: [view.nodes[0]].map(({ name, uid }) => ({ name, uid })), changes: [{ type: 'cordon' }] },
  ];
  const plan = { version: 1, cluster: initial.status().cluster, edits };
  expect(answer(initial.planned(view, plan)).nodes[0].unschedulable).toBe(true);
  expect(answer(initial.planned(view, structuredClone(plan)))).toBe(answer(initial.planned(view, plan)));
  expect(() => answer(initial.planned(view, { ...plan, cluster: 'other' }))).toThrow('another cluster');
});
