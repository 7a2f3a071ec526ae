import type { ObjectRef } from '../model/object.ts';
import type { Taint } from '../model/taint.ts';
import { isShown, refFor, type Audience } from './audience.ts';

/** A recent change that deleted pods. */
export interface Incident {
  /** Its entry in the timeline. */
  readonly id: string;
  readonly time: number;
  /** A program, or the user of an edit that was made with taintmap. */
  readonly writer: string | undefined;
  readonly isOwn: boolean;
  readonly taint: Taint;
  readonly nodes: readonly string[];
  /** A pod that has no owner stands for itself. */
  readonly workloads: readonly { readonly workload: ObjectRef; readonly pods: number }[];
}

/** A taint that different writers keep adding and removing. */
export interface Dispute {
  readonly taint: Taint;
  readonly nodes: readonly string[];
  readonly adders: readonly string[];
  /** Empty where the cluster kept no writer. */
  readonly removers: readonly string[];
  /** The most times that one node got it. */
  readonly rounds: number;
}

/** What the timeline tells of the last hour. */
export interface Past {
  /** Newest first. */
  readonly incidents: readonly Incident[];
  readonly disputes: readonly Dispute[];
}

export const NO_PAST: Past = { incidents: [], disputes: [] };

/** A service account's name holds its namespace. */
export function writerFor(audience: Audience, writer: string): string {
  const namespace = /^system:serviceaccount:([^:]+):/.exec(writer)?.[1] ?? '';
  return isShown(audience, { namespace }) ? writer : 'a service account';
}

export function pastFor(audience: Audience, past: Past): Past {
  const incidents = past.incidents.map((incident) => ({
    ...incident,
    writer: incident.writer && writerFor(audience, incident.writer),
    workloads: incident.workloads.map(({ workload, pods }) => ({
      workload: refFor(audience, workload),
      pods,
    })),
  }));
  return { ...past, incidents };
}
