import { createInterface } from 'node:readline';
import { Readable } from 'node:stream';
import { node, clusterOf } from '@taintmap/core/testing';
import { project } from '@taintmap/core';
import { openDemo } from '@taintmap/sources/demo';
import { expect, onTestFinished, test, vi } from 'vitest';
import { SourceRegistry } from '../sources/registry.ts';
import { startTestServer } from '../testing/test-server.ts';
import { statusHandlers } from './status.ts';

function growingSource() {
  const listeners = new Set();
  const cluster = clusterOf([], { onChange: () => listeners.forEach((listener) => listener()) });
  const subscribe = (listener) => (listeners.add(listener), () => listeners.delete(listener));
  const addNodes = (count) => {
    for (let index = 0; index < count; index++) cluster.apply(project(node(`node-${cluster.revision}`)));
  };
  return { ...openDemo(), writer: undefined, view: () => cluster.view(), subscribe, addNodes };
}

async function* events(response) {
  for await (const line of createInterface(Readable.fromWeb(response.body)))
    if (line) yield JSON.parse(line.slice(5));
}

test('a burst of changes is one event, and stopping the server ends the stream', async () => {
  const source = growingSource();
  const server = await startTestServer(source);
  onTestFinished(server.close);
  const stream = events(await server.request('/changes'));
  expect((await stream.next()).value.counts.nodes).toBe(0);
  source.addNodes(500);
  expect((await stream.next()).value.counts.nodes).toBe(500);
  await server.close();
  expect((await stream.next()).done).toBe(true);
});

test('nothing is queued for a client that does not read, and it then gets the newest state', async () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const source = growingSource();
  const registry = new SourceRegistry({ initial: source, offers: () => [], readOnly: false });
  const client = new AbortController();
  const sent = [];
  let resume;
  const ended = statusHandlers['GET /changes']({ registry, signal: client.signal }, (status) => {
    sent.push(status.counts.nodes);
    return sent.length === 1 ? new Promise((resolve) => (resume = resolve)) : Promise.resolve();
  });
  for (let round = 0; round < 20; round++) {
    source.addNodes(1);
    await vi.advanceTimersByTimeAsync(1000);
  }
  resume();
  await vi.waitFor(() => expect(sent).toEqual([0, 20]), 30_000);
  client.abort();
  await ended;
});
