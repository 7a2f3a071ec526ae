import type { Frozen } from '@taintmap/core/schemas';
import type { z } from 'zod';

export const API_PREFIX = '/api/v1';

/**
 * Whom a route answers under sign-in.
 * - `cluster`: everybody, with nodes, taints, pools and counts.
 * - `namespaces`: everybody, naming only what is in their own namespaces.
 * - `administrator`: those who may list pods in every namespace.
 * - `token`: nobody. It writes, or takes an upload.
 */
export type Scope = 'cluster' | 'namespaces' | 'administrator' | 'token';

export interface Route {
  readonly summary: string;
  /** `token` unless given, so that a new route is closed until it says how it is scoped. */
  readonly scope?: Scope;
  /** It runs a simulation, and so waits its turn. Any question under a plan does too. */
  readonly long?: true;
  readonly query?: z.ZodObject;
  readonly body?: z.ZodType;
  /** The body is bytes, and not JSON. */
  readonly rawBody?: true;
  /** With `stream`, the schema of each event. */
  readonly response: z.ZodType;
  /** Answers with server-sent events, each `data:` line holding JSON. */
  readonly stream?: true;
  /** Answers with text of this media type, as a download. */
  readonly download?: string;
}

/** Keyed like `POST /sources/:source/matrix`. Paths are below `API_PREFIX`. */
export type RouteTable = Readonly<Record<`${'GET' | 'POST' | 'DELETE'} /${string}`, Route>>;

type Side = 'input' | 'output';
type Typed<S, On extends Side> = S extends z.ZodType
  ? Frozen<On extends 'input' ? z.input<S> : z.output<S>>
  : undefined;

/** `input` is what a client sends; `output` is what a handler gets, with defaults filled in. */
export type QueryOf<R, On extends Side> = R extends { readonly query: infer S } ? Typed<S, On> : undefined;
export type BodyOf<R, On extends Side> = R extends { readonly body: infer S } ? Typed<S, On> : undefined;
export type ResponseOf<R> = R extends { readonly response: infer S } ? Typed<S, 'output'> : never;
