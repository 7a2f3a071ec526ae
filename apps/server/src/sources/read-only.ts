import { UserError } from '@taintmap/core';
import type { Source } from '@taintmap/sources';

/** Whatever a handler does with this source, no write reaches the cluster. */
export function readOnly(source: Source, reason = 'taintmap was started with --read-only.'): Source {
  const { writer } = source;
  if (!writer) return source;
  return {
    status: () => ({ ...source.status(), edit: { allowed: false, reason } }),
    view: () => source.view(),
    loaded: () => source.loaded(),
    subscribe: (listener) => source.subscribe(listener),
    events: (objects, signal) => source.events(objects, signal),
    changing: source.changing,
    close: () => source.close(),
    writer: {
      identity: () => writer.identity(),
      read: (name, signal) => writer.read(name, signal),
      write: () =>
        Promise.reject(
          new UserError('read-only', reason, 'Copy the plan as kubectl commands, and run those yourself.'),
        ),
    },
  };
}
