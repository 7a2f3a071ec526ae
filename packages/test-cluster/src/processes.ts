import { spawn, type ChildProcess, type ChildProcessByStdio } from 'node:child_process';
import { closeSync, openSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Writable } from 'node:stream';
import { waitFor } from './wait-for.ts';

export interface ComponentOptions {
  /** They come last, so they win over the defaults. */
  readonly flags?: readonly string[];
  readonly env?: Readonly<Record<string, string>>;
}

// Its input ends when we close it or die in any way, SIGKILL included, which no signal handler could cover.
const REAPER = 'while read -r line; do pids=$line; done; [ -z "$pids" ] || kill -9 $pids; rm -rf "$1"';

function ended(child: ChildProcess): Promise<void> {
  const isRunning = child.pid !== undefined && child.exitCode === null && child.signalCode === null;
  return isRunning ? new Promise((resolve) => child.once('exit', () => resolve())) : Promise.resolve();
}

/** The programs of one control plane, by name. They and their folder never outlive this process. */
export class Processes {
  readonly #binaries: string;
  readonly #folder: string;
  readonly #running = new Map<string, ChildProcess>();
  readonly #reaper: ChildProcessByStdio<Writable, null, null>;

  constructor(binaries: string, folder: string) {
    this.#binaries = binaries;
    this.#folder = folder;
    this.#reaper = spawn('sh', ['-c', REAPER, 'reaper', folder], {
      detached: true,
      stdio: ['pipe', 'ignore', 'ignore'],
    });
  }

  #tellReaper(): void {
    const pids = [...this.#running.values()].map((child) => child.pid);
    if (this.#reaper.stdin.writable) this.#reaper.stdin.write(`${pids.join(' ')}\n`);
  }

  log(program: string): string {
    return readFileSync(join(this.#folder, `${program}.log`), 'utf8');
  }

  /** Replaces the program if it is running, and waits until `isReady`. */
  async start(
    program: string,
    flags: readonly string[],
    options: ComponentOptions,
    isReady: () => boolean | Promise<boolean>,
  ): Promise<void> {
    await this.stop(program);
    const log = openSync(join(this.#folder, `${program}.log`), 'w');
    const child = spawn(join(this.#binaries, program), [...flags, ...(options.flags ?? [])], {
      env: { ...process.env, ...options.env },
      stdio: ['ignore', log, log],
    });
    closeSync(log);
    this.#running.set(program, child);
    this.#tellReaper();
    let failure: string | undefined;
    const forget = (cause: unknown): void => {
      failure = String(cause);
      this.#running.delete(program);
      this.#tellReaper();
    };
    child.once('error', forget).once('exit', (code, signal) => forget(signal ?? `exit code ${code}`));
    await waitFor(`${program} to start`, () => {
      if (failure) throw new Error(`${program} ended (${failure}):\n${this.log(program).slice(-3000)}`);
      return isReady();
    });
  }

  async stop(program: string): Promise<void> {
    const child = this.#running.get(program);
    if (!child) return;
    child.kill('SIGKILL');
    await ended(child);
  }

  async close(): Promise<void> {
    await Promise.all([...this.#running.keys()].map((program) => this.stop(program)));
    this.#reaper.stdin.end();
    await ended(this.#reaper);
  }
}
