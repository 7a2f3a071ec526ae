import type { PodSpecFields } from '../../model/records.ts';

/** Why the API server would not store a pod. */
export interface Refusal {
  /** `API server` is its own answer to a dry run. */
  readonly by:
    | 'API server'
    | 'LimitRanger'
    | 'PodNodeSelector'
    | 'PodTolerationRestriction'
    | 'Priority'
    | 'ResourceQuota'
    | 'RuntimeClass'
    | 'validation';
  /** A clause that names the object that refuses. */
  readonly message: string;
}

/** What one admission plugin makes of a pod. */
export interface PluginResult {
  readonly fields: PodSpecFields;
  readonly refusal?: Refusal;
  /** Something that the pod names could not be read, so any answer about the pod is in doubt. */
  readonly notChecked?: string;
}
