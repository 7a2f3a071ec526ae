import { setTimeout as sleep } from 'node:timers/promises';
import type { SourceStatus, statusRoutes } from '@taintmap/api';
import type { CallContext, Handlers, Send } from '../handler.ts';

const TICK_MS = 250;
const HEARTBEAT_MS = 15_000;

async function status({ registry, sourceId, audience }: CallContext): Promise<SourceStatus> {
  const { opened, release } = await registry.lease(sourceId);
  if (opened.source.status().ready) await Promise.race([opened.identify(), sleep(TICK_MS)]);
  release();
  return opened.status(audience);
}

/** Nothing is queued: each round sends the state as it then is, once the client has taken the last. */
async function changes({ registry, signal, audience }: CallContext, send: Send<SourceStatus>): Promise<void> {
  const sent = new WeakMap<object, string>();
  let isDirty = false;
  let wake: (() => void) | undefined;
  const notice = (): void => {
    isDirty = true;
    wake?.();
  };
  const unsubscribe = registry.subscribe(notice);
  signal.addEventListener('abort', notice);
  let heartbeat = 0;
  try {
    while (!signal.aborted) {
      isDirty = false;
      const isBeat = performance.now() >= heartbeat;
      if (isBeat) heartbeat = performance.now() + HEARTBEAT_MS;
      for (const opened of registry.opened()) {
        const current = opened.status(audience);
        const text = JSON.stringify(current);
        if (isBeat || text !== sent.get(opened)) await send(current);
        sent.set(opened, text);
      }
      await sleep(TICK_MS);
      if (isDirty) continue;
      const timer = setTimeout(notice, heartbeat - performance.now());
      await new Promise<void>((resolve) => (wake = resolve));
      clearTimeout(timer);
    }
  } finally {
    unsubscribe();
  }
}

export const statusHandlers: Handlers<typeof statusRoutes> = {
  'GET /status': status,
  'GET /sources/:source/status': status,
  'GET /sources': ({ registry, settings }) => ({
    version: settings.version,
    initial: registry.initial.id,
    uploads: settings.uploads,
    sources: registry.list(),
  }),
  'GET /changes': changes,
};
