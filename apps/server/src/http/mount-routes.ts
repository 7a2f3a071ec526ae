import { setMaxListeners } from 'node:events';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import type { Route } from '@taintmap/api';
import type { View } from '@taintmap/core';
import { declaredFields } from '@taintmap/core/schemas';
import { Router, type Request, type RequestHandler, type Response } from 'express';
import { viewerOf } from '../auth/viewer.ts';
import type { CallContext, Download, Send, Services } from '../handler.ts';
import { isLong, Queue } from '../queue.ts';
import { checkAccess } from '../scope/check-access.ts';
import { Gate } from '../scope/gate.ts';
import type { Slicer } from '../slices.ts';
import { endOf, STALLED_MS } from './end-of.ts';
import { streamEvents } from './event-stream.ts';
import { readInput } from './read-input.ts';
import { readJson } from './read-json.ts';

const METHODS = { GET: 'get', POST: 'post', DELETE: 'delete' } as const;

type AnyHandler = (call: CallContext & { query: unknown; body: unknown }, send?: Send<unknown>) => unknown;

/**
 * Every answer and event is cut down to the fields that its route declares, so none leaks by accident. For someone
 * who sees only some namespaces, the view carries that audience, and all that is sent passes the gate.
 */
export function mountRoutes<Key extends string>(
  routes: Readonly<Record<Key, Route>>,
  handlers: Readonly<Record<NoInfer<Key>, unknown>>,
  services: Services,
  slicer: Slicer,
  stopping: AbortSignal,
): Router {
  const { registry, settings, log } = services;
  const queue = new Queue();

  async function serve(
    route: Route,
    handler: AnyHandler,
    request: Request,
    response: Response,
  ): Promise<void> {
    const { namespaces: audience, outdated } = viewerOf(response);
    const input = readInput(route, request, settings.maxUploadBytes);
    // When the server stops, streams are told to end. Other requests are left to finish.
    const signal = endOf(response, route.stream && stopping);
    if (signal.aborted || outdated.aborted) return void response.destroy();
    // An answer that was begun under a right that has ended is not finished.
    const drop = (): void => void response.destroy();
    setMaxListeners(0, outdated);
    outdated.addEventListener('abort', drop);
    // Node 20 forgets a listener's `signal` option at a garbage collection, and the revision would then be kept.
    response.once('close', () => outdated.removeEventListener('abort', drop));
    const params = request.params as Record<string, string>;
    const { opened, release } = await registry.lease(params.source ?? registry.initial.id);
    let base: View | undefined;
    const view = (): View => (base ??= opened.source.view().seenBy(audience));
    // A stream outlives many revisions, and must hold on to none.
    const current = route.stream ? (): View => opened.source.view().seenBy(audience) : view;
    const gate = audience === 'all' ? undefined : new Gate(current, [input, params], log);
    const { destination } = opened.source.status();
    const call: Parameters<AnyHandler>[0] = {
      ...services,
      ...input,
      params,
      audience,
      signal,
      sourceId: opened.id,
      source: opened.source,
      destination: audience === 'all' ? destination : destination && { context: destination.context },
      ask: (question) => slicer.run(question, signal),
      view,
      planned: (plan) => slicer.run(opened.planned(view(), plan), signal),
    };
    try {
      const declared = (answer: unknown): unknown => {
        const fields = declaredFields(route.response)(answer);
        if (!gate) return fields;
        return route.download ? gate.download(fields as Download) : gate.pass(fields);
      };
      const produce = async (send: Send<unknown>): Promise<void> =>
        void (await handler(call, (event) => send(declared(event))));
      const answerInTurn = (): unknown =>
        isLong(route, input.body) ? queue.run(async () => handler(call), signal) : handler(call);
      if (route.stream) await streamEvents(response, produce, log);
      else await sendAnswer(response, route, declared(await answerInTurn()));
    } catch (error) {
      if (!signal.aborted) throw gate ? gate.failure(error) : error;
      response.destroy();
    } finally {
      release();
    }
  }

  const router = Router();
  for (const key of Object.keys(routes) as Key[]) {
    const [method, path] = key.split(' ') as [keyof typeof METHODS, string];
    const route = routes[key];
    const parsers = route.body && !route.rawBody ? [readJson] : [];
    const guard: RequestHandler = (_request, response, next) => {
      checkAccess(route, viewerOf(response));
      next();
    };
    router[METHODS[method]](path, guard, ...parsers, (request, response) =>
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
