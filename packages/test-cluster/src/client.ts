import { Agent, request } from 'node:https';
import { buffer } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';

export interface KubeObject {
  readonly apiVersion?: string;
  readonly kind?: string;
  readonly metadata?: {
    readonly name?: string;
    readonly namespace?: string;
    readonly uid?: string;
    readonly ownerReferences?: readonly {
      readonly kind: string;
      readonly name: string;
      readonly uid?: string;
    }[];
    readonly [field: string]: unknown;
  };
  readonly [field: string]: unknown;
}

export interface RequestOptions {
  /** Sent as JSON. */
  readonly body?: unknown;
  readonly headers?: Readonly<Record<string, string>>;
}

export interface ApiResponse {
  readonly status: number;
  readonly body: Buffer;
}

export class ApiError extends Error {
  readonly status: number;

  constructor(call: string, { status, body }: ApiResponse) {
    super(`${call} answered ${status}: ${body.toString()}`);
    this.status = status;
  }
}

/** Raw requests to an API server. All but `request` parse the answer, and throw an `ApiError` on a refusal. */
export class ApiClient {
  readonly #server: string;
  readonly #token: string;
  readonly #agent: Agent;

  constructor(server: string, ca: string, token: string) {
    this.#server = server;
    this.#token = token;
    this.#agent = new Agent({ ca, keepAlive: true, maxSockets: 64 });
  }

  request(method: string, path: string, { body, headers }: RequestOptions = {}): Promise<ApiResponse> {
    const payload = body === undefined ? '' : JSON.stringify(body);
    const allHeaders = {
      authorization: `Bearer ${this.#token}`,
      'content-type': method === 'PATCH' ? 'application/merge-patch+json' : 'application/json',
      'content-length': Buffer.byteLength(payload),
      ...headers,
    };
    return new Promise((resolve, reject) => {
      request(this.#server + path, { method, agent: this.#agent, headers: allHeaders }, (response) => {
        buffer(response).then((bytes) => resolve({ status: response.statusCode ?? 0, body: bytes }), reject);
      })
        .on('error', reject)
        .end(payload);
    });
  }

  async #json<T>(method: string, path: string, body?: unknown): Promise<T> {
    for (let attempt = 1; ; attempt++) {
      const response = await this.request(method, path, { body });
      if (response.status < 300) return JSON.parse(response.body.toString()) as T;
      if (response.status !== 429 || attempt === 20) throw new ApiError(`${method} ${path}`, response);
      await sleep(100 * attempt);
    }
  }

  get<T = KubeObject>(path: string): Promise<T> {
    return this.#json('GET', path);
  }

  post<T = KubeObject>(path: string, body: unknown): Promise<T> {
    return this.#json('POST', path, body);
  }

  /** A JSON merge patch. */
  patch<T = KubeObject>(path: string, body: unknown): Promise<T> {
    return this.#json('PATCH', path, body);
  }

  /** At once unless told otherwise, since no kubelet would finish a pod's graceful deletion. */
  delete<T = KubeObject>(path: string, gracePeriodSeconds = 0): Promise<T> {
    return this.#json('DELETE', path, { gracePeriodSeconds, propagationPolicy: 'Background' });
  }

  close(): void {
    this.#agent.destroy();
  }
}
