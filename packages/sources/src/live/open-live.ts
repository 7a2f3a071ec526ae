import { setMaxListeners } from 'node:events';
import { setImmediate as nextTurn } from 'node:timers/promises';
import {
  ALL_KINDS,
  Cluster,
  isObject,
  KINDS,
  sameValue,
  UserError,
  type ObjectRef,
  type Plain,
  type View,
} from '@taintmap/core';
import { loadCel } from '@taintmap/core/cel';
import type { Changing, NodeWriter, Reviewer, Source, SourceOptions, SourceStatus } from '../source.ts';
import { Client } from './connection/client.ts';
import { detailsOf } from './connection/failures.ts';
import { dryRunPod } from './dry-run.ts';
import { editAccessOf, mayPatchNodes } from './edit-access.ts';
import { EventReader } from './event-reader.ts';
import type { KubeconfigOptions } from './kubeconfig/load.ts';
import { resolveTarget, type Target } from './kubeconfig/target.ts';
import { LiveNodeWriter } from './node-writer.ts';
import { reportOf, type Report } from './report.ts';
import { reviewerOf } from './reviewer.ts';
import { isEssential } from './sync/collection.ts';
import { Discovery } from './sync/discovery.ts';
import { KindSync } from './sync/kind-sync.ts';
import { pause, type Trouble } from './sync/retry.ts';
import { TIMING, type Timing } from './timing.ts';

export interface LiveOptions extends SourceOptions, KubeconfigOptions {
  /** The kubeconfig's current one unless given. */
  readonly context?: string;
  /** The context that holds Cluster API's objects, where that is another cluster. */
  readonly managementContext?: string;
  /** One more namespace to try, for a user who may list neither all pods nor the namespaces. */
  readonly namespace?: string;
  readonly timing?: Partial<Timing>;
}

const MOST_SENDING_MS = 300;

export class LiveSource implements Source {
  readonly writer: NodeWriter;
  readonly reviewer: Reviewer;
  readonly changing: Changing;
  readonly dryRun: Source['dryRun'];
  readonly #options: LiveOptions;
  readonly #closing = new AbortController();
  readonly #listeners = new Set<() => void>();
  readonly #waiters = new Set<() => void>();
  /** What each context's credential plugin is saying. */
  readonly #prompts = new Map<string, string>();
  readonly #cluster: Cluster;
  readonly #client: Client;
  readonly #events: EventReader;
  readonly #syncs: readonly KindSync[];
  #report: Report;
  #status: SourceStatus | undefined;
  #mayPatch: boolean | undefined;
  #isAccessChecked = false;
  /** Of nodes and pods. */
  #troubles: readonly Trouble[] = [];
  #wasSilent = false;
  #isNotifying = false;
  #cel: 'unwanted' | 'loading' | 'loaded' = 'unwanted';

  constructor(options: LiveOptions) {
    const { managementContext, poolLabels, readOnly = false, watch = false, kinds = ALL_KINDS } = options;
    this.#options = options;
    setMaxListeners(0, this.#closing.signal);
    this.#cluster = new Cluster({
      source: 'live',
      poolLabels,
      kubernetesVersion: options.kubernetesVersion,
      now: Date.now,
      onChange: () => this.#notify(),
    });
    this.#client = this.#connect(options.context);
    this.writer = new LiveNodeWriter(this.#client, readOnly);
    this.dryRun = readOnly ? undefined : (namespace, pod) => dryRunPod(this.#client, namespace, pod);
    this.reviewer = reviewerOf(this.#client);
    this.#events = new EventReader(this.#client);
    this.changing = { cluster: this.#cluster, listEvents: (take) => this.#events.readAll(take) };
    const own = new Discovery(this.#client, options.namespace);
    const management = managementContext ? new Discovery(this.#connect(managementContext)) : own;
    const host = { cluster: this.#cluster, watch, onChange: () => this.#refresh() };
    // In the order of ALL_KINDS, which starts with nodes and pods.
    this.#syncs = ALL_KINDS.filter((kind) => kind !== 'Event' && kinds.includes(kind)).map(
      (kind) => new KindSync(kind, KINDS[kind].group.endsWith('cluster.x-k8s.io') ? management : own, host),
    );
    this.#report = this.#refresh();
    for (const sync of this.#syncs) void sync.run();
    void this.#followServer();
  }

  #connect(context: string | undefined): Client {
    const { env = process.env, timing } = this.#options;
    const target = resolveTarget(this.#options, context);
    const reload = (): Target => resolveTarget(this.#options, target.context);
    const onPrompt = (text: string | undefined): void => {
      if (text) this.#prompts.set(target.context, text);
      else this.#prompts.delete(target.context);
      this.#refresh();
    };
    return new Client(target, reload, {
      env,
      timing: { ...TIMING, ...timing },
      signal: this.#closing.signal,
      onPrompt,
    });
  }

  /** Where the server does not tell, its kubelets' version stands in. */
  async #readVersion(): Promise<void> {
    const answer = await this.#client.json('/version').catch(() => undefined);
    if (!isObject(answer)) return;
    // An API server that emulates an older release follows that one's rules.
    const { gitVersion, minor, emulationMinor = minor } = answer;
    const isEmulating =
      typeof emulationMinor === 'string' && parseInt(emulationMinor) < parseInt(String(minor));
    this.#cluster.learnVersion(isEmulating ? `1.${emulationMinor}` : gitVersion, 'server');
  }

  /** Rights change and clusters are upgraded, so both are asked for again. */
  async #followServer(): Promise<void> {
    const { signal, timing } = this.#client;
    const { readOnly, watch } = this.#options;
    do {
      const [answer] = await Promise.all([
        readOnly ? false : mayPatchNodes(this.#client),
        this.#readVersion(),
      ]);
      this.#mayPatch = answer ?? this.#mayPatch;
      this.#isAccessChecked = true;
      this.#refresh();
      if (!watch) return;
      await pause(this.#mayPatch === undefined ? timing.poll : timing.recheck, signal);
    } while (!signal.aborted);
  }

  /** Once nodes or pods are back, the other kinds need not sit out their waits. */
  #spreadRecovery(): void {
    const before = this.#troubles;
    const states = this.#syncs.map((sync) => sync.state());
    this.#troubles = states.flatMap(({ kind, trouble }) => (isEssential(kind) && trouble ? [trouble] : []));
    this.#wasSilent ||= this.#troubles.some(({ error }) => detailsOf(error).isSilence);
    if (this.#troubles.length >= before.length) return;
    for (const sync of this.#syncs) sync.reconnect(this.#wasSilent);
    this.#wasSilent = false;
  }

  /** Devices count as loading until their selectors can be evaluated. */
  #loadCelIfWanted(): void {
    if (this.#cel !== 'unwanted') return;
    const [slice] = this.#cluster.records('ResourceSlice');
    if (!slice) return;
    this.#cel = 'loading';
    this.#cluster.setCoverage('ResourceSlice', { state: 'loading' });
    void loadCel().finally(() => {
      this.#cel = 'loaded';
      this.#refresh();
    });
  }

  #refresh(): Report {
    this.#spreadRecovery();
    this.#loadCelIfWanted();
    const states = this.#syncs.map((sync) => sync.state());
    this.#report = reportOf(states, this.#client.target);
    for (const [kind, coverage] of this.#report.coverage)
      this.#cluster.setCoverage(
        kind,
        kind === 'ResourceSlice' && this.#cel === 'loading' ? { state: 'loading' } : coverage,
      );
    const former = this.#status;
    this.#status = undefined;
    if (!sameValue(former, this.status())) this.#notify();
    for (const waiter of this.#waiters) waiter();
    return this.#report;
  }

  /** Once for each turn of the event loop, however many objects arrived in it. */
  #notify(): void {
    if (this.#isNotifying) return;
    this.#isNotifying = true;
    setImmediate(() => {
      this.#isNotifying = false;
      this.#loadCelIfWanted();
      for (const listener of this.#listeners) listener();
    });
  }

  status(): SourceStatus {
    if (this.#status) return this.#status;
    const { context, destination, server, namespace } = this.#client.target;
    const { freshness, ready, notices } = this.#report;
    this.#status = {
      type: 'live',
      name: context,
      destination,
      server,
      namespace,
      freshness,
      ready,
      edit: editAccessOf({ readOnly: this.#options.readOnly ?? false, mayPatch: this.#mayPatch, freshness }),
      notices: [...this.#prompts.values(), ...notices],
    };
    return this.#status;
  }

  view(): View {
    return this.#cluster.view();
  }

  /** Resolves once the first lists have been asked for, or soon in any case. */
  async requestsSent(): Promise<void> {
    await nextTurn();
    await Promise.race([this.#client.sent(), pause(MOST_SENDING_MS, this.#closing.signal)]);
  }

  loaded(): Promise<void> {
    return new Promise((resolve, reject) => {
      const check = (): void => {
        const { failure, isSettled } = this.#report;
        if (failure) reject(failure);
        else if (isSettled && this.#isAccessChecked && this.#cel !== 'loading') resolve();
        else if (this.#closing.signal.aborted) reject(this.#closedError());
        else return;
        this.#waiters.delete(check);
      };
      this.#waiters.add(check);
      check();
    });
  }

  #closedError(): UserError {
    const { context } = this.#client.target;
    return new UserError(
      'unavailable',
      `The context "${context}" was closed while it loaded.`,
      'Open it again.',
    );
  }

  subscribe(listener: () => void): () => void {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }

  async events(objects: readonly ObjectRef[], signal?: AbortSignal): Promise<readonly Plain<'Event'>[]> {
    const { state } = this.#report.freshness;
    return state === 'stale' || state === 'failed' ? [] : this.#events.read(objects, signal);
  }

  close(): Promise<void> {
    this.#closing.abort();
    this.#listeners.clear();
    for (const waiter of this.#waiters) waiter();
    return Promise.resolve();
  }
}

/**
 * Starts to read a context and returns at once. A kubeconfig that cannot be used is thrown as a `UserError`;
 * every later failure shows in `status` and `loaded`.
 */
export function openLive(options: LiveOptions = {}): LiveSource {
  return new LiveSource(options);
}
