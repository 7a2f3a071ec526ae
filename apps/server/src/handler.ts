import type { BodyOf, QueryOf, ResponseOf } from '@taintmap/api';
import type { Audience, Destination, Question, View } from '@taintmap/core';
import type { Plan } from '@taintmap/core/plan';
import type { Source } from '@taintmap/sources';
import type { Log } from './log.ts';
import type { Settings } from './settings.ts';
import type { SourceRegistry } from './sources/registry.ts';

export interface Services {
  readonly settings: Settings;
  readonly registry: SourceRegistry;
  readonly log: Log;
}

/** For a path without `:source`, the source is the one that the server started with. */
export interface CallContext extends Services {
  readonly params: Readonly<Record<string, string>>;
  readonly sourceId: string;
  /** Under `--read-only` its writer refuses to write. */
  readonly source: Source;
  /** For generated commands. A team's name no kubeconfig, which is on the server's machine. */
  readonly destination: Destination | undefined;
  /** Aborted when the client leaves or the server stops. */
  readonly signal: AbortSignal;
  /** Whose objects the answer may name. `view` and `planned` carry it, and the views of `source` do not. */
  readonly audience: Audience;
  /** One revision for the whole request. */
  readonly view: () => View;
  /** That revision with the plan laid over it, which may take a large plan several slices. */
  readonly planned: (plan: Plan | undefined) => Promise<View>;
  /** Runs a question in slices between other requests. Rejects when the client leaves. */
  readonly ask: <T>(question: Question<T>) => Promise<T>;
}

export type Call<R> = CallContext & {
  readonly query: QueryOf<R, 'output'>;
  readonly body: R extends { readonly rawBody: true } ? AsyncIterable<Uint8Array> : BodyOf<R, 'output'>;
};

/** Resolves once the client has taken the event, or has left. It never rejects. */
export type Send<T> = (event: T) => Promise<void>;

export interface Download {
  readonly filename: string;
  readonly content: string | Iterable<string> | AsyncIterable<string>;
}

type Handler<R> = R extends { readonly stream: true }
  ? (call: Call<R>, send: Send<ResponseOf<R>>) => Promise<void>
  : R extends { readonly download: string }
    ? (call: Call<R>) => Download | Promise<Download>
    : (call: Call<R>) => ResponseOf<R> | Promise<ResponseOf<R>>;

export type Handlers<Table> = { readonly [Key in keyof Table]: Handler<Table[Key]> };
