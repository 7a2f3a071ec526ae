import type { IncomingMessage } from 'node:http';
import { pipeline, type Readable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { createGunzip } from 'node:zlib';
import { UserError } from '@taintmap/core';
import PQueue from 'p-queue';
import { isProtobuf, parseStatus } from '../decode/envelope.ts';
import type { Target } from '../kubeconfig/target.ts';
import type { Timing } from '../timing.ts';
import { Credentials } from './credentials.ts';
import type { PluginHost } from './exec-plugin.ts';
import {
  awaitedCredentials,
  detailsOf,
  networkFailure,
  silenceFailure,
  statusFailure,
  unreadableAnswer,
} from './failures.ts';
import { Transport, type Exchange } from './transport.ts';

export interface Call {
  readonly method?: 'GET' | 'POST' | 'PATCH';
  /** Sent as JSON, and by PATCH as a merge patch. */
  readonly body?: unknown;
  readonly signal?: AbortSignal;
  readonly mostTries?: number;
}

export interface StreamCall {
  readonly accept: string;
  readonly compress: boolean;
  readonly silenceMs: number;
  readonly signal: AbortSignal;
}

/** Takes a body piece by piece. Either method throws on what it cannot read. */
export interface Sink {
  push(chunk: Buffer): void;
  end(): void;
}

export interface Answer {
  readonly isProtobuf: boolean;
  /** Must be called at once. Resolves at the end of the body. */
  readInto(sink: Sink): Promise<void>;
}

const MOST_SMALL_BODY = 16 << 20;
const MOST_TRIES = 5;
const MOST_RETRY_AFTER_MS = 300_000;

function retryAfterOf({ headers }: IncomingMessage): number | undefined {
  const text = headers['retry-after'] ?? '';
  const ms = /^\d+$/.test(text) ? Number(text) * 1000 : Date.parse(text) - Date.now();
  return ms >= 0 ? Math.min(ms, MOST_RETRY_AFTER_MS) : undefined;
}

async function collect(answer: Answer): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  const push = (chunk: Buffer): void => {
    if ((size += chunk.length) > MOST_SMALL_BODY) throw new Error('it is far too long');
    chunks.push(chunk);
  };
  await answer.readInto({ push, end: () => {} });
  return Buffer.concat(chunks);
}

/** Authenticated requests to one context. Every failure but an abort is a `UserError`. */
export class Client {
  readonly target: Target;
  readonly timing: Timing;
  /** Aborts when the source closes. */
  readonly signal: AbortSignal;
  /** For background reads, other than of nodes and pods. */
  readonly limiter = new PQueue({ concurrency: 4 });
  /** For nodes and pods, which must not queue behind every other kind where each namespace is read alone. */
  readonly essentialLimiter = new PQueue({ concurrency: 4 });
  readonly #transport: Transport;
  readonly #credentials: Credentials;

  constructor(target: Target, reload: () => Target, host: PluginHost) {
    this.target = target;
    this.timing = host.timing;
    this.signal = host.signal;
    this.#transport = new Transport(target, host.env, host.timing.connect);
    this.#credentials = new Credentials(target, reload, host);
    host.signal.addEventListener('abort', () => this.dropIdleConnections());
  }

  #answerOf(response: IncomingMessage, signal: AbortSignal): Answer {
    const isCompressed = response.headers['content-encoding'] === 'gzip';
    const body: Readable = isCompressed
      ? pipeline(response, createGunzip({ chunkSize: 1 << 17 }), () => {})
      : response;
    const readInto = (sink: Sink): Promise<void> =>
      new Promise((resolve, reject) => {
        const guarded = (step: () => void): void => {
          try {
            step();
          } catch (error) {
            reject(error instanceof UserError ? error : unreadableAnswer(this.target, error));
            body.destroy();
          }
        };
        const fail = (error: Error): void =>
          reject(signal.aborted ? error : networkFailure(this.target, error, this.#transport.proxy));
        if (response.errored) fail(response.errored);
        body.on('data', (chunk: Buffer) => body.destroyed || guarded(() => sink.push(chunk)));
        body.on('end', () => guarded(() => resolve(sink.end()))).on('error', fail);
      });
    return { isProtobuf: isProtobuf(response.headers['content-type']), readInto };
  }

  async #send(exchange: Exchange, mayRenew = true): Promise<Answer> {
    exchange.signal.throwIfAborted();
    const credential = await this.#credentials.get();
    const response = await this.#transport.send(exchange, credential);
    const answer = this.#answerOf(response, exchange.signal);
    const status = response.statusCode ?? 0;
    if (status >= 200 && status < 300) return answer;
    const said = await collect(answer).then(parseStatus, () => undefined);
    if (status === 401 && mayRenew && (await this.#credentials.replace(credential)))
      return this.#send(exchange, false);
    throw statusFailure(
      this.target,
      status,
      said?.message ?? response.statusMessage ?? '',
      retryAfterOf(response),
    );
  }

  /** A list or a watch. Trying again is up to the caller. */
  stream(path: string, { accept, compress, silenceMs, signal }: StreamCall): Promise<Answer> {
    const headers = {
      accept,
      ...(compress && this.#transport.wantsCompression && { 'accept-encoding': 'gzip' }),
    };
    return this.#send({ method: 'GET', path, headers, silenceMs, signal });
  }

  /** A small request. It is tried again when the server asks for that, or a read meets a closed connection. */
  async json(
    path: string,
    { method = 'GET', body, signal: own, mostTries = MOST_TRIES }: Call = {},
  ): Promise<unknown> {
    const signal = own ?? this.signal;
    const type = method === 'PATCH' ? 'application/merge-patch+json' : 'application/json';
    const exchange = {
      method,
      path,
      headers: { accept: 'application/json', ...(body !== undefined && { 'content-type': type }) },
      body: body === undefined ? undefined : Buffer.from(JSON.stringify(body)),
      silenceMs: this.timing.request,
      signal,
    };
    for (let tries = 1; ; tries++) {
      try {
        this.signal.throwIfAborted();
        return JSON.parse((await collect(await this.#send(exchange))).toString());
      } catch (error) {
        if (error instanceof SyntaxError) throw unreadableAnswer(this.target, 'it is not JSON');
        const { status, isTransient, isSilence, retryAfterMs = 0 } = detailsOf(error);
        if (isSilence) this.dropIdleConnections();
        // A write that got no answer may have been made, so only one that was turned away is sent again.
        const mayRetry = status === 429 || (isTransient && method !== 'PATCH');
        if (!mayRetry || tries === mostTries || retryAfterMs > this.timing.request) throw error;
        await sleep(retryAfterMs + this.timing.firstRetry * tries * (0.5 + Math.random()), undefined, {
          signal,
        });
      }
    }
  }

  /** Why a request has had no answer for so long. */
  delayOf(ms: number): UserError {
    return this.#credentials.isFetching ? awaitedCredentials(this.target) : silenceFailure(this.target, ms);
  }

  sent(): Promise<void> {
    return this.#transport.sent();
  }

  dropIdleConnections(): void {
    this.#transport.dropIdleConnections();
  }
}
