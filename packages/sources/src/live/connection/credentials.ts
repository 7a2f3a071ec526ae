import { existsSync } from 'node:fs';
import { sameValue } from '@taintmap/core';
import type { UserEntry } from '../kubeconfig/parse.ts';
import { readContextFile, readPem, type Target } from '../kubeconfig/target.ts';
import { runAuthProvider } from './auth-provider.ts';
import { runPlugin, type Credential, type PluginHost } from './exec-plugin.ts';

const MOST_RESTS = 12;

/** Contexts may share a user, whose refresh token is good only once. So providers are asked one at a time. */
let lastTurn: Promise<unknown> = Promise.resolve();

function inTurn(work: () => Promise<Credential>): Promise<Credential> {
  const turn = lastTurn.then(work);
  lastTurn = turn.catch(() => undefined);
  return turn;
}

/** A context's credentials: fetched once for all requests, and again when they expire or are refused. */
export class Credentials {
  readonly #target: Target;
  readonly #reload: () => Target;
  readonly #host: PluginHost;
  #user: UserEntry;
  /** The user's entry as it was read, since an auth-provider changes its own. */
  #written: UserEntry;
  #current: Credential | undefined;
  #fetching: Promise<Credential> | undefined;
  #failure: { readonly error: unknown; readonly until: number } | undefined;
  #failures = 0;
  #refusedAt = 0;

  constructor(target: Target, reload: () => Target, host: PluginHost) {
    this.#target = target;
    this.#reload = reload;
    this.#host = host;
    this.#user = target.user;
    this.#written = structuredClone(target.user);
  }

  get isFetching(): boolean {
    return this.#fetching !== undefined;
  }

  async get(): Promise<Credential> {
    if (this.#current && Date.now() < (this.#current.expires ?? Infinity)) return this.#current;
    if (this.#failure && Date.now() < this.#failure.until) throw this.#failure.error;
    this.#fetching ??= this.#renew().finally(() => (this.#fetching = undefined));
    return this.#fetching;
  }

  /** Whether there is now another credential to try. */
  async replace(refused: Credential): Promise<boolean> {
    const rest = this.#user.exec ? this.#host.timing.pluginRest : 0;
    if (this.#current === refused && Date.now() - this.#refusedAt >= rest) {
      this.#refusedAt = Date.now();
      this.#current = undefined;
      this.#followKubeconfig();
    }
    const { authorization, cert } = await this.get();
    return authorization !== refused.authorization || cert !== refused.cert;
  }

  /** Logging in again often rewrites the kubeconfig. Its new credentials count only for the same server. */
  #followKubeconfig(): void {
    try {
      const { server, user } = this.#reload();
      if (server !== this.#target.server || sameValue(user, this.#written)) return;
      this.#user = user;
      this.#written = structuredClone(user);
    } catch {
      // It may be half written. The refusal is the error to show, and the next one reads it again.
    }
  }

  async #renew(): Promise<Credential> {
    if (this.#failure) this.#followKubeconfig();
    try {
      this.#current = await (this.#user.authProvider ? inTurn(() => this.#fetchLatest()) : this.#fetch());
      this.#failure = undefined;
      this.#failures = 0;
      return this.#current;
    } catch (error) {
      const rests = Math.min(MOST_RESTS, ++this.#failures);
      this.#failure = { error, until: Date.now() + rests * this.#host.timing.pluginRest };
      throw error;
    }
  }

  /** kubectl may have renewed the token, and with that used up the refresh token that was read before. */
  #fetchLatest(): Promise<Credential> {
    this.#followKubeconfig();
    return this.#fetch();
  }

  async #fetch(): Promise<Credential> {
    const { context } = this.#target;
    const user = this.#user;
    // With both, kubectl falls back on the token when the file is not there.
    const file = user.token && !existsSync(user.tokenFile ?? '') ? undefined : user.tokenFile;
    const token = file ? readContextFile(context, file).toString().trim() : user.token;
    const basic = user.basic && `Basic ${Buffer.from(user.basic).toString('base64')}`;
    const authorization = token ? `Bearer ${token}` : basic;
    const [cert, key] = [user.certificate, user.key].map((source) => readPem(context, source)?.toString());
    // As in kubectl, a credential that is written out wins over a plugin.
    if (user.exec && !authorization && !cert) return runPlugin(this.#target, user.exec, this.#host);
    if (user.authProvider && !authorization)
      return { ...(await runAuthProvider(this.#target, user.authProvider, this.#host)), cert, key };
    return { authorization, cert, key, expires: Date.now() + this.#host.timing.credentialFile };
  }
}
