import { API_PREFIX, openApiDocument, ROUTES } from '@taintmap/api';
import compression from 'compression';
import express, { type Express } from 'express';
import type { Guard } from './auth/guard.ts';
import type { Services } from './handler.ts';
import { HANDLERS } from './handlers/index.ts';
import { checkHost, checkOrigin } from './http/check-host.ts';
import { checkToken } from './http/check-token.ts';
import { failures, refuse } from './http/failure.ts';
import { mountRoutes } from './http/mount-routes.ts';
import { securityHeaders } from './http/security-headers.ts';
import { webApp } from './http/web-app.ts';
import { serveMetrics } from './metrics/serve-metrics.ts';
import { Slicer } from './slices.ts';
import { warmUp } from './warm-up.ts';

/** On loopback, compressing costs more time than it saves. A stream must never wait for a full block. */
const compress = compression({
  filter: (request, response) =>
    !/^(?:localhost|127\.0\.0\.1|\[::1\])(?::|$)/.test(request.headers.host ?? '') &&
    !response.get('Content-Type')?.startsWith('text/event-stream') &&
    compression.filter(request, response),
});

export function createApp(services: Services, guard: Guard, stopping: AbortSignal): Express {
  const { settings, registry, log } = services;
  const slicer = new Slicer();
  // Whatever fails here is reported when someone really asks.
  warmUp(registry.initial.source, slicer).catch(() => undefined);
  const app = express().set('etag', false);
  app.use(securityHeaders(), checkOrigin(settings.allowedHosts), compress);
  app.use(['/api', '/auth', '/metrics'], (_request, response, next) => {
    response.set('Cache-Control', 'no-store');
    next();
  });

  // Probes and scrapes come by IP address, so these stand before the Host check.
  app.get('/healthz', (_request, response) => void response.type('text').send('ok\n'));
  app.get('/readyz', (_request, response) => {
    if (registry.initial.source.status().ready) response.type('text').send('ok\n');
    else response.status(503).type('text').send('not ready\n');
  });
  app.get('/metrics', checkToken(settings.token), serveMetrics(services, slicer));

  app.use(checkHost(settings.allowedHosts));
  app.use('/auth', guard.routes, notFound);
  app.use('/api', guard.check);
  app.get(`${API_PREFIX}/openapi.json`, (_request, response) => void response.json(openApiDocument(ROUTES)));
  app.use(API_PREFIX, mountRoutes(ROUTES, HANDLERS, services, slicer, stopping));
  app.use('/api', notFound);
  app.use(webApp(settings.webRoot), notFound, failures(log));
  return app;
}

function notFound(request: express.Request, response: express.Response): void {
  refuse(response, 404, {
    code: 'not-found',
    message: `There is no route ${request.method} ${request.baseUrl}${request.path}.`,
    next: `${API_PREFIX}/openapi.json describes every route.`,
  });
}
