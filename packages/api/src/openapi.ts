import * as z from 'zod';
import { API_PREFIX, type Route } from './route.ts';
import { failure } from './schemas.ts';

type Json = Record<string, unknown>;

/** Turns zod schemas into JSON Schema, and gathers those that have an `id`. */
class Components {
  readonly schemas: Json = {};

  /** What a client sends may leave defaults out, so a named schema has a second form for input. */
  convert(schema: z.ZodType, io: 'input' | 'output'): Json {
    const suffix = io === 'input' ? 'Input' : '';
    const converted = z.toJSONSchema(schema, {
      io,
      override: ({ jsonSchema }) => {
        // Later versions may add fields, and a generated client must not refuse them.
        if (jsonSchema.additionalProperties === false) delete jsonSchema.additionalProperties;
      },
    });
    const text = JSON.stringify(converted).replaceAll(
      /"#\/\$defs\/([^"]+)"/g,
      `"#/components/schemas/$1${suffix}"`,
    );
    const { $schema: _, $defs = {}, ...rest } = JSON.parse(text) as Json & { $defs?: Json };
    for (const [id, definition] of Object.entries($defs)) this.schemas[id + suffix] = definition;
    return rest;
  }
}

function parameters(path: string, route: Route, components: Components): Json[] {
  const inPath = [...path.matchAll(/:(\w+)/g)].map(([, name]) => ({
    name,
    in: 'path',
    required: true,
    schema: { type: 'string' },
  }));
  const inQuery = Object.entries<z.ZodType>(route.query?.shape ?? {}).map(([name, schema]) => ({
    name,
    in: 'query',
    required: !schema.safeParse(undefined).success,
    schema: components.convert(schema, 'input'),
  }));
  return [...inPath, ...inQuery];
}

function requestBody(route: Route, components: Components): Json | undefined {
  if (route.rawBody) return { required: true, content: { 'application/octet-stream': {} } };
  return (
    route.body && { content: { 'application/json': { schema: components.convert(route.body, 'input') } } }
  );
}

function operation(method: string, path: string, route: Route, components: Components): Json {
  const type = route.download ?? (route.stream ? 'text/event-stream' : 'application/json');
  const words =
    path
      .replace(/^\/sources\/:source/, 'source')
      .replaceAll(':', 'by-')
      .match(/[a-z]+/gi) ?? [];
  return {
    operationId: method + words.map((word) => word.charAt(0).toUpperCase() + word.slice(1)).join(''),
    summary: route.summary,
    'x-scope': route.scope ?? 'token',
    parameters: parameters(path, route, components),
    requestBody: requestBody(route, components),
    responses: {
      200: {
        description: route.stream
          ? "Server-sent events. The schema is that of each event's data"
          : 'The answer',
        content: { [type]: { schema: components.convert(route.response, 'output') } },
      },
      default: { $ref: '#/components/responses/Failure' },
    },
  };
}

export function openApiDocument(routes: Readonly<Record<string, Route>>): Json {
  const components = new Components();
  const paths: Record<string, Json> = {};
  for (const [key, route] of Object.entries(routes)) {
    const [verb = '', path = ''] = key.split(' ');
    const method = verb.toLowerCase();
    (paths[API_PREFIX + path.replaceAll(/:(\w+)/g, '{$1}')] ??= {})[method] = operation(
      method,
      path,
      route,
      components,
    );
  }
  const content = { 'application/json': { schema: components.convert(failure, 'output') } };
  return {
    openapi: '3.1.0',
    info: { title: 'taintmap', version: '1', license: { name: 'Apache-2.0', identifier: 'Apache-2.0' } },
    security: [{ token: [] }],
    paths,
    components: {
      securitySchemes: { token: { type: 'http', scheme: 'bearer' } },
      responses: { Failure: { description: 'What went wrong, and what to do about it', content } },
      schemas: components.schemas,
    },
  };
}
