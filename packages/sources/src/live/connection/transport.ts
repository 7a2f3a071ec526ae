import http from 'node:http';
import https from 'node:https';
import { isIP, type Socket } from 'node:net';
import {
  checkServerIdentity,
  createSecureContext,
  type ConnectionOptions,
  type SecureContext,
} from 'node:tls';
import { badContext, type Target } from '../kubeconfig/target.ts';
import type { Credential } from './exec-plugin.ts';
import { networkFailure, proxyRefusal, silenceFailure } from './failures.ts';
import { hostOf, isLoopback, proxyFor } from './proxy.ts';

export interface Exchange {
  readonly method: string;
  /** From the API's root, with its query. */
  readonly path: string;
  readonly headers: Readonly<Record<string, string>>;
  /** Bytes, since Node writes the headers in the encoding of a body that is text. */
  readonly body?: Buffer;
  /** How long the connection may carry nothing. */
  readonly silenceMs: number;
  readonly signal: AbortSignal;
}

interface Pool {
  readonly cert: string | undefined;
  readonly secureContext: SecureContext;
  readonly agent: Promise<http.Agent>;
}

const POOLING = { keepAlive: true, maxFreeSockets: 8 };

async function agentFor(url: URL, proxy: URL | undefined): Promise<http.Agent> {
  if (!proxy) return url.protocol === 'https:' ? new https.Agent(POOLING) : new http.Agent(POOLING);
  const { proxyAgent } = await import('./proxy-agent.ts');
  return proxyAgent(proxy, POOLING);
}

/** Connections to one API server: TLS, the proxy, pooling and time limits. */
export class Transport {
  readonly proxy: URL | undefined;
  readonly #target: Target;
  readonly #connectMs: number;
  readonly #unsent = new Set<Promise<unknown>>();
  #pool: Pool | undefined;

  constructor(target: Target, env: NodeJS.ProcessEnv, connectMs: number) {
    this.#target = target;
    this.#connectMs = connectMs;
    this.proxy = proxyFor(target, env);
  }

  /** On loopback, compressing takes longer than sending. */
  get wantsCompression(): boolean {
    return !this.#target.cluster.disableCompression && !isLoopback(this.#target.url);
  }

  /** A connection keeps the certificate that it began with, so a new certificate needs new connections. */
  #poolFor({ cert, key }: Credential): Pool {
    if (this.#pool && this.#pool.cert === cert) return this.#pool;
    const { authority, context, url } = this.#target;
    let secureContext: SecureContext;
    try {
      // Go trusts any certificate in the bundle, an intermediate one too.
      secureContext = createSecureContext({ ca: authority, cert, key, allowPartialTrustChain: true });
    } catch (error) {
      throw badContext(
        context,
        `has a client certificate or key that cannot be used (${(error as Error).message})`,
      );
    }
    this.dropIdleConnections();
    this.#pool = { cert, secureContext, agent: agentFor(url, this.proxy) };
    return this.#pool;
  }

  #tlsOptions(secureContext: SecureContext): ConnectionOptions {
    const { cluster, url } = this.#target;
    const name = cluster.serverName ?? hostOf(url);
    return {
      secureContext,
      rejectUnauthorized: !cluster.insecure,
      servername: isIP(name) ? '' : name,
      checkServerIdentity: (_host, certificate) => checkServerIdentity(name, certificate),
    };
  }

  /** Resolves when the headers have come. A later failure is the response's `error`. */
  async send(exchange: Exchange, credential: Credential): Promise<http.IncomingMessage> {
    const { method, path, body, silenceMs, signal } = exchange;
    const target = this.#target;
    const pool = this.#poolFor(credential);
    const headers = {
      'user-agent': 'taintmap',
      ...target.user.impersonation,
      ...(credential.authorization && { authorization: credential.authorization }),
      ...exchange.headers,
    };
    const options = { method, headers, agent: await pool.agent, ...this.#tlsOptions(pool.secureContext) };
    signal.throwIfAborted();
    return new Promise<http.IncomingMessage>((resolve, reject) => {
      const request = (target.url.protocol === 'https:' ? https : http).request(
        target.server + path,
        options,
      );
      let response: http.IncomingMessage | undefined;
      const fail = (error: Error): void => {
        reject(error);
        (response ?? request).destroy(error);
      };
      const abort = (): void => fail(signal.reason as Error);
      const connecting = setTimeout(() => fail(silenceFailure(target, this.#connectMs)), this.#connectMs);
      const release = (): void => {
        clearTimeout(connecting);
        signal.removeEventListener('abort', abort);
      };
      signal.addEventListener('abort', abort);
      request.on('socket', (socket: Socket) => {
        if (request.reusedSocket || (!socket.connecting && this.proxy)) clearTimeout(connecting);
        else socket.once('encrypted' in socket ? 'secureConnect' : 'connect', () => clearTimeout(connecting));
      });
      // The agent would pass a proxy's refusal off as the cluster's, and a 403 would then read as RBAC's.
      request.on('proxyConnect', ({ statusCode }: { statusCode: number }) => {
        if (statusCode !== 200) fail(proxyRefusal(target, this.proxy, statusCode));
      });
      request.setTimeout(silenceMs, () => fail(silenceFailure(target, silenceMs)));
      request.on('response', (incoming) => {
        clearTimeout(connecting);
        resolve((response = incoming));
      });
      const sent = new Promise((done) => request.once('finish', done).once('close', done));
      this.#unsent.add(sent);
      void sent.then(() => this.#unsent.delete(sent));
      request.on('error', reject).on('close', release).end(body);
    }).catch((error: unknown) => {
      throw signal.aborted ? error : networkFailure(target, error, this.proxy);
    });
  }

  /** Resolves when each request that was begun has left, or failed. */
  async sent(): Promise<void> {
    await Promise.all(this.#unsent);
  }

  dropIdleConnections(): void {
    void this.#pool?.agent.then((agent) => {
      for (const socket of Object.values(agent.freeSockets).flat()) socket?.destroy();
    });
  }
}
