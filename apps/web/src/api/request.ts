import type { BodyOf, Problem, QueryOf, ResponseOf, Routes } from '@taintmap/api';
import { ApiError, failureOf, NO_SERVER } from './api-error.ts';
import { fetchInTurn } from './fetch-in-turn.ts';
import { credentialHeaders, hasSignIn, refreshSession } from './session.ts';
import { credential, refuseToken } from './token.ts';

export type RouteKey = keyof Routes;
export type Answer<K extends RouteKey> = ResponseOf<Routes[K]>;

type ParamsOf<Path> = Path extends `${string}:${infer Name}/${infer Rest}`
  ? Name | ParamsOf<Rest>
  : Path extends `${string}:${infer Name}`
    ? Name
    : never;

/** Each `:name` in the route's path is a field, such as `source`. */
export type Call<K extends RouteKey> = Readonly<Record<ParamsOf<K>, string>> & {
  readonly query?: QueryOf<Routes[K], 'input'>;
  readonly body?: Routes[K] extends { readonly rawBody: true } ? Blob : BodyOf<Routes[K], 'input'>;
  readonly signal?: AbortSignal;
};

interface AnyCall {
  readonly query?: object;
  readonly body?: unknown;
  readonly signal?: AbortSignal;
}

const NOTHING_TO_SHOW = new Set(['no-namespace', 'still-looking', 'review-failed']);

function addressOf(path: string, call: AnyCall): string {
  const filled = path.replaceAll(/:(\w+)/g, (_, name: string) =>
    encodeURIComponent(String(Reflect.get(call, name))),
  );
  const query = new URLSearchParams();
  for (const [name, value] of Object.entries(call.query ?? {})) {
    if (value !== undefined) query.set(name, String(value));
  }
  return `/api/v1${filled}${query.size > 0 ? `?${query.toString()}` : ''}`;
}

function rethrowAsNoServer(error: unknown, signal: AbortSignal | undefined): never {
  throw signal?.aborted ? error : new ApiError(0, NO_SERVER);
}

async function send(route: RouteKey, call: AnyCall): Promise<Response> {
  const [method, path = ''] = route.split(' ');
  const { token } = credential.get();
  const headers = new Headers(credentialHeaders());
  const isRaw = call.body instanceof Blob;
  if (call.body !== undefined)
    headers.set('Content-Type', isRaw ? 'application/octet-stream' : 'application/json');
  const body = call.body instanceof Blob ? call.body : JSON.stringify(call.body);
  const response = await fetchInTurn(addressOf(path, call), {
    method,
    headers,
    body,
    signal: call.signal,
  }).catch((error: unknown) => rethrowAsNoServer(error, call.signal));
  if (response.ok) return response;
  const failure = await failureOf(response);
  // The cluster refusing the server's credentials is another matter than the server refusing ours.
  const isRefused = response.status === 401 && failure.code !== 'credentials';
  if (!hasSignIn() && isRefused) refuseToken(token);
  if (hasSignIn() && (isRefused || NOTHING_TO_SHOW.has(failure.code))) void refreshSession();
  throw failure;
}

/** For callers whose own signature has already tied the call to its route. */
export async function requestJson<T>(route: RouteKey, call: AnyCall & { source?: string }): Promise<T> {
  const response = await send(route, call);
  return (await response.json().catch((error: unknown) => rethrowAsNoServer(error, call.signal))) as T;
}

/** Rejects with an `ApiError`. */
export function request<K extends RouteKey>(route: K, call: Call<K>): Promise<Answer<K>> {
  return requestJson(route, call);
}

/** The events of a streaming route. EventSource could send neither the token nor a body. */
export async function* stream<K extends RouteKey>(route: K, call: Call<K>): AsyncGenerator<Answer<K>> {
  const response = await send(route, call);
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  if (!reader) return;
  try {
    let rest = '';
    for (;;) {
      const { done, value } = await reader.read().catch((error) => rethrowAsNoServer(error, call.signal));
      if (done) return;
      const lines = (rest + value).split('\n');
      rest = lines.pop() ?? '';
      for (const line of lines.filter((each) => each.startsWith('data:'))) {
        const event = JSON.parse(line.slice('data:'.length)) as Answer<K> & { error?: Problem };
        // Once a stream has begun, the server can report a failure only as its last event.
        if (event.error) throw new ApiError(500, event.error);
        yield event;
      }
    }
  } finally {
    await reader.cancel().catch(() => undefined);
  }
}

const DOWNLOAD_KEPT_MS = 60_000;

/** Saves a route's answer as a file. A plain link could not send the token. */
export async function download<K extends RouteKey>(route: K, call: Call<K>, fileName: string): Promise<void> {
  const response = await send(route, call);
  const blob = await response.blob().catch((error: unknown) => rethrowAsNoServer(error, call.signal));
  const link = document.createElement('a');
  link.href = URL.createObjectURL(blob);
  link.download = fileName;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), DOWNLOAD_KEPT_MS);
}
