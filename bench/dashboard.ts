import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { setTimeout } from 'node:timers/promises';
import { residentMemory, TAINTMAP } from './processes.ts';

export interface Status {
  readonly id: string;
  readonly cluster: string;
  readonly counts: { readonly nodes: number; readonly pods: number; readonly pending: number };
}

/** How long a server is left alone before questions are timed. It warms up while nobody asks. */
export const WARM_UP_MS = 10_000;

/** The built server, started as a user would start it. */
export class Dashboard {
  readonly link: URL;
  /** How often the server was too busy, and was asked again. */
  refusals = 0;
  readonly #child: ChildProcess;

  constructor(child: ChildProcess, link: URL) {
    this.#child = child;
    this.link = link;
  }

  async ask<T>(path: string, body?: object): Promise<T> {
    const response = await fetch(`${this.link.origin}/api/v1${path}`, {
      headers: {
        authorization: `Bearer ${this.link.hash.replace('#token=', '')}`,
        'content-type': 'application/json',
      },
      ...(body && { method: 'POST', body: JSON.stringify(body) }),
    });
    if (response.status === 503 && response.headers.has('retry-after')) {
      this.refusals++;
      await Promise.all([response.text(), setTimeout(1000 * Number(response.headers.get('retry-after')))]);
      return this.ask(path, body);
    }
    if (!response.ok) throw new Error(`${path} answered ${response.status}: ${await response.text()}`);
    return (await response.json()) as T;
  }

  memory(field: 'VmHWM' | 'VmRSS'): number {
    return residentMemory(this.#child, field);
  }

  async stop(): Promise<void> {
    this.#child.kill();
    await once(this.#child, 'exit');
  }
}

/** Resolves when /readyz first answers 200. */
export async function launch(kubeconfig: string, flags: readonly string[] = []): Promise<Dashboard> {
  const args = [TAINTMAP, '--kubeconfig', kubeconfig, '--port', '0', '--no-open', ...flags];
  const child = spawn(process.execPath, args, { stdio: ['ignore', 'pipe', 'ignore'] });
  const stop = (): boolean => child.kill();
  process.once('exit', stop);
  child.once('exit', () => process.off('exit', stop));
  for await (const line of createInterface(child.stdout)) {
    const link = /http:\S+/.exec(line)?.[0];
    if (!link) continue;
    while (!(await fetch(new URL('/readyz', link))).ok) await setTimeout(25);
    return new Dashboard(child, new URL(link));
  }
  throw new Error('taintmap ended before it printed its link.');
}
