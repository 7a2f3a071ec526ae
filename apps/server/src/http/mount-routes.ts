import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import type { Route } from '@taintmap/api';
import type { View } from '@taintmap/core';
import { declaredFields } from '@taintmap/core/schemas';
import express, { Router, type Request, type Response } from 'express';
import type { CallContext, Download, Send, Services } from '../handler.ts';
import type { Slicer } from '../slices.ts';
import { endOf, STALLED_MS } from './end-of.ts';
import { streamEvents } from './event-stream.ts';
import { readInput } from './read-input.ts';

/** Room for a plan with an edit of its own for each of 5,000 nodes. */
const JSON_LIMIT = '4mb';
const METHODS = { GET: 'get', POST: 'post', DELETE: 'delete' } as const;

type AnyHandler = (call: CallContext & { query: unknown; body: unknown }, send?: Send<unknown>) => unknown;

/** Every answer and event is cut down to the fields that its route declares, so none leaks by accident. */
export function mountRoutes<Key extends string>(
  routes: Readonly<Record<Key, Route>>,
  handlers: Readonly<Record<NoInfer<Key>, unknown>>,
  services: Services,
  slicer: Slicer,
  stopping: AbortSignal,
): Router {
  const { registry, settings, log } = services;
  // The token already shows who is calling, so `curl -d` needs no content type.
  const json = express.json({ limit: JSON_LIMIT, type: () => true });

  async function serve(
    route: Route,
    handler: AnyHandler,
    request: Request,
    response: Response,
  ): Promise<void> {
    const input = readInput(route, request, settings.maxUploadBytes);
    // When the server stops, streams are told to end. Other requests are left to finish.
    const signal = endOf(response, route.stream && stopping);
    const params = request.params as Record<string, string>;
    const { opened, release } = await registry.lease(params.source ?? registry.initial.id);
    let base: View | undefined;
    const view = (): View => (base ??= opened.source.view());
    const call: Parameters<AnyHandler>[0] = {
      ...services,
      ...input,
      params,
      signal,
      sourceId: opened.id,
      source: opened.source,
      ask: (question) => slicer.run(question, signal),
      view,
      planned: (plan) => slicer.run(opened.planned(view(), plan), signal),
    };
    try {
      const declared = declaredFields(route.response);
      const produce = async (send: Send<unknown>): Promise<void> =>
        void (await handler(call, (event) => send(declared(event))));
      if (route.stream) await streamEvents(response, produce, log);
      else await sendAnswer(response, route, declared(await handler(call)));
    } catch (error) {
      if (!signal.aborted) throw error;
      response.destroy();
    } finally {
      release();
    }
  }

  const router = Router();
  for (const key of Object.keys(routes) as Key[]) {
    const [method, path] = key.split(' ') as [keyof typeof METHODS, string];
    const route = routes[key];
    const parsers = route.body && !route.rawBody ? [json] : [];
    router[METHODS[method]](path, ...parsers, (request, response) =>
      serve(route, handlers[key] as AnyHandler, request, response),
    );
  }
  return router;
}

/** A client that stops reading is dropped, or it would hold the answer and its revision in memory for good. */
async function sendAnswer(response: Response, route: Route, answer: unknown): Promise<void> {
  response.setTimeout(STALLED_MS);
  if (!route.download) return void response.json(answer);
  const { filename, content } = answer as Download;
  response.attachment(filename).type(route.download);
  await pipeline(Readable.from(content), response);
}
