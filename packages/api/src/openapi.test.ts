import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import * as z from 'zod';
import { openApiDocument, ROUTES } from './index.ts';

const asJson = (routes) => JSON.parse(JSON.stringify(openApiDocument(routes)));
const committed = JSON.parse(readFileSync(new URL('../../../docs/openapi.json', import.meta.url), 'utf8'));

/** Every field, type and constant of a schema, as a path. */
function* promisesOf(document, schema, at, within = []) {
  if (schema.$ref) {
    const target = document.components.schemas[schema.$ref.split('/').at(-1)];
    if (!within.includes(target)) yield* promisesOf(document, target, at, [...within, target]);
    return;
  }
  for (const type of [schema.type ?? []].flat()) yield `${at}: ${type}`;
  for (const value of schema.enum ?? ('const' in schema ? [schema.const] : [])) yield `${at} = ${value}`;
  const children = [
    ...Object.entries(schema.properties ?? {}).map(([name, child]) => [`.${name}`, child]),
    ...[schema.items, schema.prefixItems, schema.additionalProperties].flat().map((child) => ['[]', child]),
    ...[schema.oneOf, schema.anyOf, schema.allOf].flat().map((child) => ['', child]),
  ];
  for (const [step, child] of children) if (child) yield* promisesOf(document, child, at + step, within);
}

function* contractOf(document) {
  for (const [path, methods] of Object.entries(document.paths)) {
    for (const [method, { parameters, requestBody, responses }] of Object.entries(methods)) {
      const route = `${method} ${path}`;
      yield route;
      for (const { name, schema } of parameters) yield* promisesOf(document, schema, `${route} ?${name}`);
      for (const [part, { content } = { content: {} }] of Object.entries({
        body: requestBody,
        answer: responses[200],
      }))
        for (const { schema = {} } of Object.values(content))
          yield* promisesOf(document, schema, `${route} ${part}`);
    }
  }
}

function missing(former, current) {
  const kept = new Set(contractOf(current));
  return [...contractOf(former)].filter((promise) => !kept.has(promise));
}

test('no route or field of the committed document has gone missing', () => {
  expect(missing(committed, asJson(ROUTES))).toEqual([]);
});

test('the committed document has every route and field (if not, run `npm run openapi`)', () => {
  expect(missing(asJson(ROUTES), committed)).toEqual([]);
});

test('the comparison notices a lost route and a lost field deep in a named schema', () => {
  const route = (shape) => ({
    summary: '',
    response: z.object({ list: z.array(z.object(shape).meta({ id: 'Item' })) }),
  });
  const former = asJson({ 'GET /a': route({ kept: z.string(), lost: z.number() }) });
  expect(missing(former, asJson({ 'GET /a': route({ kept: z.string() }) }))).toEqual([
    'get /api/v1/a answer.list[].lost: number',
  ]);
  expect(missing(former, asJson({}))).toContain('get /api/v1/a');
});

test('every reference resolves, and every operation has an ID of its own', () => {
  const document = asJson(ROUTES);
  for (const [, reference] of JSON.stringify(document).matchAll(/"\$ref":"#(.*?)"/g))
    expect(document).toHaveProperty(reference.split('/').slice(1));
  const ids = Object.values(document.paths)
    .flatMap(Object.values)
    .map(({ operationId }) => operationId);
  expect(new Set(ids).size).toBe(Object.keys(ROUTES).length);
});
