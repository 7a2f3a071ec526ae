import { once, setMaxListeners } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { UserError } from '@taintmap/core';
import type { Source } from '@taintmap/sources';
import { Recorder } from '@taintmap/sources/timeline';
import { createApp } from './app.ts';
import { tokenGuard } from './auth/guard.ts';
import type { Log } from './log.ts';
import type { Settings } from './settings.ts';
import { SourceRegistry, type Offer } from './sources/registry.ts';

/** How long requests may go on after `close`. Kubernetes waits 30 seconds before it kills a container. */
const GRACE_MS = 20_000;

export interface ServerOptions {
  readonly host: string;
  /** Tried in order until one is free. */
  readonly ports: readonly number[];
  readonly settings: Settings;
  readonly initial: Source;
  readonly offers: () => readonly Offer[];
  readonly log: Log;
}

export interface RunningServer {
  readonly port: number;
  /** Ends the streams, lets other requests finish, and closes every source. */
  readonly close: () => Promise<void>;
}

export async function startServer(options: ServerOptions): Promise<RunningServer> {
  const { host, ports, initial, log } = options;
  // A person's rights are known only in the cluster that reviews them, and only for reading.
  const isShared = options.settings.signIn !== undefined;
  const settings = isShared ? { ...options.settings, readOnly: true, uploads: false } : options.settings;
  const offers = isShared ? () => [] : options.offers;
  const record = (source: Source): Recorder | undefined =>
    settings.record && source.changing
      ? new Recorder(source, source.changing.cluster, (message) => log('warn', message))
      : undefined;
  const registry = new SourceRegistry({
    initial,
    offers,
    record,
    readOnly: settings.readOnly,
    readOnlyReason: isShared ? 'With sign-in, taintmap is read-only.' : undefined,
  });
  const stopping = new AbortController();
  setMaxListeners(0, stopping.signal);
  const guard = settings.signIn
    ? await (
        await import('./auth/sign-in-guard.ts')
      ).signInGuard(settings.signIn, initial, log, stopping.signal)
    : tokenGuard(settings.token);
  const server = createServer(createApp({ settings, registry, log }, guard, stopping.signal));
  // Longer than a load balancer's usual 60 seconds, so that it never reuses a connection that we just closed.
  server.keepAliveTimeout = 65_000;

  for (const port of ports) {
    try {
      await once(server.listen(port, host), 'listening');
      break;
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      if (code === 'EADDRINUSE' && port !== ports.at(-1)) continue;
      await registry.close();
      throw cannotListen(host, port, code);
    }
  }

  async function close(): Promise<void> {
    stopping.abort();
    const sweep = setInterval(() => server.closeIdleConnections(), 50);
    const deadline = setTimeout(() => server.closeAllConnections(), GRACE_MS);
    await new Promise((resolve) => server.close(resolve));
    clearInterval(sweep);
    clearTimeout(deadline);
    await registry.close();
  }

  return { port: (server.address() as AddressInfo).port, close };
}

function cannotListen(host: string, port: number, code: string | undefined): UserError {
  return code === 'EADDRINUSE' || code === 'EACCES'
    ? new UserError(
        'unavailable',
        `Port ${port} on ${host} ${code === 'EACCES' ? 'needs more privileges' : 'is in use'}.`,
        'Choose another with --port, or take any free one with --port 0.',
      )
    : new UserError(
        'invalid-input',
        `Could not listen on ${host} (${code}).`,
        'Give --host an address of this machine.',
      );
}
