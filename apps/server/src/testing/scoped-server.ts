import { once } from 'node:events';
import { API_PREFIX, ROUTES } from '@taintmap/api';
import express from 'express';
import { admit } from '../auth/viewer.ts';
import { HANDLERS } from '../handlers/index.ts';
import { failures } from '../http/failure.ts';
import { mountRoutes } from '../http/mount-routes.ts';
import { Slicer } from '../slices.ts';
import { SourceRegistry } from '../sources/registry.ts';

/** The routes with no cluster to review rights: `clientFor` signs in someone who sees these namespaces. */
export async function startScopedServer(initial, { routes = ROUTES, handlers = HANDLERS } = {}) {
  const [viewers, logged, stopping] = [[], [], new AbortController()];
  const log = (...line) => logged.push(line);
  const registry = new SourceRegistry({ initial, offers: () => [], readOnly: true });
  const services = { registry, settings: { version: '0.0.0', uploads: true, poolLabels: [] }, log };
  const server = express()
    .use((request, response, next) => {
      admit(response, viewers[request.headers.authorization.split(' ')[1]]);
      next();
    })
    .use(API_PREFIX, mountRoutes(routes, handlers, services, new Slicer(), stopping.signal))
    .use(failures(log))
    .listen(0, '127.0.0.1');
  await once(server, 'listening');
  return {
    logged,
    clientFor(names, outdated = new AbortController().signal) {
      const namespaces = names === 'all' ? names : new Set(names);
      const token = viewers.push({ user: `team-${viewers.length}`, namespaces, outdated }) - 1;
      return { origin: `http://127.0.0.1:${server.address().port}`, token, source: registry.initial.id };
    },
    async close() {
      stopping.abort();
      server.closeAllConnections();
      server.close();
      await registry.close();
    },
  };
}
