import type { Route } from '@taintmap/api';
import { listed, UserError } from '@taintmap/core';
import type { Request } from 'express';
import type { z } from 'zod';

function parse(schema: z.ZodType, value: unknown, part: 'query' | 'body'): unknown {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const issues = result.error.issues.map(({ path, message }) => `${[part, ...path].join('.')} (${message})`);
  throw new UserError(
    'invalid-input',
    `The request is not valid at ${listed(issues)}.`,
    'Correct it. /api/v1/openapi.json describes every route.',
  );
}

async function* limited(request: Request, most: number): AsyncIterable<Uint8Array> {
  const tooLarge = new UserError(
    'too-large',
    `The upload is larger than ${Math.round(most / 2 ** 20)} MiB.`,
    'Open the files with "taintmap -f PATH", which has no limit, or upload a snapshot.',
  );
  if (Number(request.headers['content-length']) > most) throw tooLarge;
  let size = 0;
  try {
    for await (const chunk of request.iterator({ destroyOnReturn: false }) as AsyncIterable<Buffer>) {
      size += chunk.length;
      if (size > most) throw tooLarge;
      yield chunk;
    }
  } finally {
    // A browser reads the answer only once it has sent the whole body.
    request.resume();
  }
}

export function readInput(
  route: Route,
  request: Request,
  maxUploadBytes: number,
): { query: unknown; body: unknown } {
  const query = route.query && parse(route.query, request.query, 'query');
  if (route.rawBody) return { query, body: limited(request, maxUploadBytes) };
  return { query, body: route.body && parse(route.body, request.body ?? {}, 'body') };
}
