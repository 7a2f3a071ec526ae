import type { Request } from 'express';
import { RateLimiterMemory, type RateLimiterRes } from 'rate-limiter-flexible';
import { tooMany } from './refusal.ts';

/**
 * Behind a proxy, all come from one address, and the proxy adds each client's own to X-Forwarded-For. Without
 * one, a client may write anything there. So the client has a small allowance, and the address a large one.
 */
export function clientOf({ socket, headers }: Request): string {
  const forwarded = String(headers['x-forwarded-for'] ?? '').split(',');
  return `${socket.remoteAddress} ${forwarded.at(-1)?.trim().slice(0, 64)}`;
}

function refuse({ msBeforeNext }: RateLimiterRes): never {
  throw tooMany('attempts to sign in have failed', msBeforeNext);
}

/** Limits failed attempts to sign in. Someone who is signed in makes no attempt, and so is never held up. */
export class Attempts {
  readonly #ofClient = new RateLimiterMemory({ points: 20, duration: 60 });
  readonly #ofAddress = new RateLimiterMemory({ points: 300, duration: 60 });
  readonly #ofCredential = new RateLimiterMemory({ points: 20, duration: 60 });
  readonly #turns = new Map<string, Promise<unknown>>();

  /** Runs an attempt, which gives undefined if it failed. It throws instead where too many have. */
  make<T>(request: Request, attempt: () => Promise<T | undefined>): Promise<T | undefined> {
    const [client, address = ''] = [clientOf(request), request.socket.remoteAddress];
    const run = async (): Promise<T | undefined> => {
      const used = await this.#ofClient.get(client);
      if (used?.remainingPoints === 0) refuse(used);
      await this.#ofAddress.consume(address).catch(refuse);
      const result = await attempt();
      await (result === undefined ? this.#ofClient.penalty(client) : this.#ofAddress.reward(address));
      return result;
    };
    // One at a time, or a burst would be through before its first failure is counted.
    const result = (this.#turns.get(client) ?? Promise.resolve()).then(run, run);
    const forget = (): unknown => this.#turns.get(client) === result && this.#turns.delete(client);
    this.#turns.set(client, result);
    result.then(forget, forget);
    return result;
  }

  /** Counts the use of a credential that is known to be bad. A forgotten script then holds up only itself. */
  async repeat(credential: string): Promise<void> {
    await this.#ofCredential.consume(credential).catch(refuse);
  }
}
