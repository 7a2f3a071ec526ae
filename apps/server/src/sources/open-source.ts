import type { SourceStatus } from '@taintmap/api';
import {
  isNewerThanKnown,
  quoted,
  shownAmong,
  shownPodCount,
  UserError,
  type Audience,
  type Question,
  type View,
} from '@taintmap/core';
import { isMerelyStarting } from '@taintmap/core/explain';
import type { Plan } from '@taintmap/core/plan';
import { underPlan } from '@taintmap/core/simulation';
import type { ClusterIdentity, Source } from '@taintmap/sources';
import { readTimeline, type Reading, type Recorder } from '@taintmap/sources/timeline';

const IDENTITY_RETRY_MS = 2000;
const INFERENCE_KEPT_MS = 10_000;
const LIMITED_NOTICE =
  'The server cannot read or watch everything. Each answer says what it could not check, and an administrator sees why.';

function countPending(view: View): { pending: number; starting: number } {
  const counts = { pending: 0, starting: 0 };
  for (const [, all] of view.podIndexes.pending.entries()) {
    const pods = shownAmong(view.audience, all);
    counts.pending += pods.length;
    for (const pod of pods) if (isMerelyStarting(pod, view.now)) counts.starting++;
  }
  return counts;
}

/** A source, with what the server keeps about it while it is open. */
export class OpenSource {
  readonly id: string;
  readonly source: Source;
  /** Absent for files, and under `--no-record`. */
  readonly recorder: Recorder | undefined;
  readonly #onChange: () => void;
  readonly #unsubscribe: () => void;
  #identity: ClusterIdentity | undefined;
  #identifying: Promise<void> | undefined;
  #retryAt = 0;
  #inferred: { readonly time: number; readonly reading: Promise<Reading> } | undefined;

  constructor(id: string, source: Source, onChange: () => void, recorder?: Recorder) {
    this.recorder = recorder;
    this.id = id;
    this.source = source;
    this.#onChange = onChange;
    this.#unsubscribe = source.subscribe(onChange);
    void this.identify();
  }

  /** Resolves once the cluster has said which it is, or has failed to. */
  identify(): Promise<void> {
    const { writer } = this.source;
    if (!writer || this.#identity || Date.now() < this.#retryAt) return Promise.resolve();
    this.#identifying ??= writer
      .identity()
      .then((identity) => {
        this.#identity = identity;
        this.#onChange();
      })
      .catch(() => {
        // The source's own freshness tells the user why the cluster does not answer.
        this.#retryAt = Date.now() + IDENTITY_RETRY_MS;
      })
      .finally(() => (this.#identifying = undefined));
    return this.#identifying;
  }

  get #cluster(): string | undefined {
    return this.source.writer ? this.#identity?.id : `files:${this.id}`;
  }

  status(audience: Audience = 'all'): SourceStatus {
    void this.identify();
    const { type, name, server, ready, freshness, edit, notices } = this.source.status();
    const view = this.source.view().seenBy(audience);
    const isLimited = audience !== 'all';
    const { number, from } = view.settings.version;
    return {
      id: this.id,
      type,
      name,
      server,
      cluster: this.#cluster,
      // The server's own account and its permissions name namespaces.
      user: isLimited ? undefined : this.#identity?.user,
      namespaces: isLimited ? [...audience].toSorted() : undefined,
      kubernetes: { version: number, from, isNewerThanKnown: isNewerThanKnown(view) },
      revision: view.revision,
      now: view.now,
      ready,
      freshness:
        'problem' in freshness
          ? {
              ...freshness,
              problem: { ...freshness.problem, message: quoted(view, freshness.problem.message) },
            }
          : freshness,
      edit,
      notices: isLimited && notices.length > 0 ? [LIMITED_NOTICE] : notices,
      counts: { nodes: view.nodes.length, pods: shownPodCount(view), ...countPending(view) },
    };
  }

  *planned(view: View, plan: Plan | undefined): Question<View> {
    if (!plan) return view;
    if (this.#cluster !== undefined && plan.cluster !== this.#cluster) {
      throw new UserError(
        'conflict',
        `This plan was staged for another cluster than ${this.source.status().name}.`,
        'Discard the plan and stage the edit again.',
      );
    }
    return (yield* underPlan(view.common, plan)).seenBy(view.audience);
  }

  async timeline(): Promise<Reading> {
    const { ready, name } = this.source.status();
    const reading = ready && (await (this.recorder ? this.recorder.read() : this.#unrecorded()));
    if (reading) return reading;
    throw new UserError(
      'unavailable',
      `The timeline of ${name} is not loaded yet.`,
      'Try again in a moment.',
    );
  }

  /** It costs a list of events, and a page asks at every revision. */
  #unrecorded(): Promise<Reading> {
    if (!this.#inferred || Date.now() - this.#inferred.time > INFERENCE_KEPT_MS)
      this.#inferred = { time: Date.now(), reading: readTimeline(this.source) };
    return this.#inferred.reading;
  }

  async close(): Promise<void> {
    this.#unsubscribe();
    await Promise.all([this.recorder?.close(), this.source.close()]);
  }
}
