import {
  isController,
  isObject,
  isPod,
  objectNameOf,
  podSpecPath,
  readPodTemplate,
  refKey,
  sameValue,
  specFieldsOf,
  valueAt,
  withDaemonTolerations,
  type ClusterRecord,
  type Controller,
  type DryRun,
  type ObjectRef,
  type Plain,
  type Pod,
  type View,
} from '@taintmap/core';
import type { PodVerdict, Source } from '../source.ts';

type Raw = Readonly<Record<string, unknown>>;
type Workload = Controller | Pod;

/** Policies against bare pods look for an owner, and no API server checks that it exists. */
const NO_UID = '00000000-0000-0000-0000-000000000000';
const MADE_THROUGH: Readonly<Record<string, string>> = { Deployment: 'ReplicaSet', CronJob: 'Job' };

function objectAt(root: unknown, path: Parameters<typeof valueAt>[1]): Raw {
  const value = valueAt(root, path);
  return isObject(value) ? value : {};
}

/** The pod that the workload's controller would send. A generated name cannot clash with a pod that exists. */
function podFor(record: Workload, raw: Raw): Raw {
  const path = podSpecPath(record);
  const spec = { ...objectAt(raw, path) };
  const { labels, annotations } = objectAt(raw, [...path.slice(0, -1), 'metadata']);
  const name = objectNameOf(record);
  const metadata = { generateName: `${name.replace(/-$/, '')}-`, labels, annotations };
  if (!isController(record)) return { apiVersion: 'v1', kind: 'Pod', metadata, spec };
  const { kind, apiVersion, template, claimTemplates } = record;
  if (kind === 'DaemonSet')
    spec.tolerations = withDaemonTolerations(
      template.spec?.tolerations ?? [],
      template.spec?.hostNetwork ?? false,
    );
  const claims = claimTemplates.map((claim) => claim.metadata?.name);
  const volumes: unknown[] = Array.isArray(spec.volumes) ? spec.volumes : [];
  spec.volumes = [
    ...volumes.filter((volume) => !claims.some((claim) => claim === valueAt(volume, ['name']))),
    ...claims.map((claim) => ({ name: claim, persistentVolumeClaim: { claimName: `${claim}-${name}-0` } })),
  ];
  const owner = { apiVersion, kind: MADE_THROUGH[kind] ?? kind, name, uid: NO_UID, controller: true };
  return { apiVersion: 'v1', kind: 'Pod', metadata: { ...metadata, ownerReferences: [owner] }, spec };
}

function holdsAll(written: object, stored: object): boolean {
  return Object.entries(written).every(([key, value]) => sameValue(value, valueAt(stored, [key])));
}

/** Whether applying the manifest leaves the stored object as it is. That has defaults which the manifest lacks. */
function isUnchanged(manifest: Plain, stored: Plain | undefined): boolean {
  const { uid: _uid, created: _created, origin: _origin, labels, annotations, ...body } = manifest;
  return (
    stored !== undefined &&
    holdsAll(body, stored) &&
    holdsAll(labels, stored.labels) &&
    holdsAll(annotations, stored.annotations)
  );
}

/** The pods of files, as they were written, for the API server to admit. They are kept only until it has answered. */
export class DryRuns {
  readonly #pods = new Map<string, Raw>();
  readonly #serviceAccounts = new Set<string>();
  readonly #namespace: string;

  constructor(namespace: string) {
    this.#namespace = namespace;
  }

  static #keyOf(record: ClusterRecord): string {
    return [refKey(record), record.origin?.file, record.origin?.line].join('\n');
  }

  readonly note = (raw: Raw, records: readonly ClusterRecord[]): void => {
    const { namespace = this.#namespace, name } = objectAt(raw, ['metadata']);
    if (raw.kind === 'ServiceAccount') this.#serviceAccounts.add(`${String(namespace)}/${String(name)}`);
    for (const record of records) {
      const hasTemplate = isController(record) && (record.custom?.form ?? 'template') === 'template';
      if (!record.owner && (hasTemplate || (isPod(record) && record.uid === '')))
        this.#pods.set(DryRuns.#keyOf(record), podFor(record, raw));
    }
  };

  /** An object of the same files that would change what admission does with this workload's pods. */
  #changedBy(
    live: View,
    objects: readonly Plain[],
    { namespace }: Workload,
    spec: Raw,
  ): ObjectRef | undefined {
    const named: Readonly<Record<string, unknown>> = {
      Namespace: namespace,
      PriorityClass: spec.priorityClassName,
      RuntimeClass: spec.runtimeClassName,
    };
    return objects.find((object) => {
      const isRead =
        object.kind === 'LimitRange' ? object.namespace === namespace : named[object.kind] === object.name;
      return isRead && !isUnchanged(object, live.get(object.kind, object.name, object.namespace));
    });
  }

  /** Why a refusal may not hold once the files are deployed. */
  #excuseFor(
    record: Workload,
    { message, status }: Extract<PodVerdict, { type: 'refused' }>,
  ): string | undefined {
    const account = /serviceaccount "([^"]+)" not found/.exec(message)?.[1];
    if (this.#serviceAccounts.has(`${record.namespace}/${account}`))
      return `ServiceAccount ${account} does not exist until these files are deployed`;
    // An operator completes its templates, so one need not be a valid pod as it stands.
    const isIncomplete = isController(record) && record.custom && (status === 400 || status === 422);
    return isIncomplete ? 'the template is not a whole pod until its operator completes it' : undefined;
  }

  async #ask(
    live: Source,
    objects: readonly Plain[],
    record: Workload,
    pod: Raw,
  ): Promise<Omit<DryRun, 'sent'>> {
    const modelled = (reason: string, inDoubt = false): Omit<DryRun, 'sent'> => ({
      unanswered: { reason, inDoubt },
    });
    const view = live.view();
    const changed = this.#changedBy(view, objects, record, objectAt(pod, ['spec']));
    if (changed) return modelled(`these files create or change ${changed.kind} ${changed.name}`);
    const verdict = await live.dryRun?.(record.namespace, pod);
    if (!verdict) return {};
    if (verdict.type === 'admitted') return { admitted: readPodTemplate(verdict.pod) };
    if (verdict.type !== 'refused') return modelled(verdict.reason, verdict.type === 'failed');
    // A quota is the last to be asked, and may have room once the old pods have gone.
    if (/(exceeded|failed|status unknown for) quota/.test(verdict.message))
      return modelled(
        'a quota refuses one more pod now',
        !view.isComplete('ResourceQuota', record.namespace),
      );
    const excuse = this.#excuseFor(record, verdict);
    return excuse
      ? modelled(excuse)
      : { refusal: verdict.message.replace(/^pods? "[^"]*" is (forbidden|invalid): /i, '') };
  }

  /** The same records, each workload with the API server's answer. */
  async send(
    live: Source,
    records: readonly ClusterRecord[],
    objects: readonly Plain[],
  ): Promise<ClusterRecord[]> {
    const asked = records.map(async (record) => {
      const pod = this.#pods.get(DryRuns.#keyOf(record));
      if (!pod || !record.origin || !(isController(record) || isPod(record))) return record;
      const { spec: sent = {} } = readPodTemplate(
        isController(record) ? record.template : { spec: specFieldsOf(record) },
      );
      const dryRun = { sent, ...(await this.#ask(live, objects, record, pod)) };
      return { ...record, origin: { ...record.origin, dryRun } };
    });
    this.#pods.clear();
    return Promise.all(asked);
  }
}
