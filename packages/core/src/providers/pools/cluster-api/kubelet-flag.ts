import { valueAt, type FieldPath } from '../../../model/field-path.ts';
import { kubeletArgs, TAINTS_FLAG } from '../../../model/shapes/cluster-api.ts';
import type { Taint } from '../../../model/taint.ts';

export interface TaintsFlag {
  /** Of `kubeletExtraArgs`. */
  readonly path: FieldPath;
  /** As written, so they may be invalid. Absent where the flag has a placeholder, which only the node fills in. */
  readonly taints: readonly Taint[] | undefined;
}

function taintOf(text: string): Taint {
  const [, key = '', value, effect = ''] = /^([^=:]*)(?:=([^:]*))?(?::(.*))?$/s.exec(text) ?? [];
  return { key, ...(value && { value }), effect };
}

/** The kubelet's `--register-with-taints`, beside kubeadm's own list of taints. Accepts any object. */
export function taintsFlagOf(object: unknown, taintsPath: FieldPath): TaintsFlag | undefined {
  const path = [...taintsPath.slice(0, -1), 'kubeletExtraArgs'];
  const text = kubeletArgs.read(valueAt(object, path))?.[TAINTS_FLAG];
  if (text === undefined) return undefined;
  return { path, taints: /\{\{|\$/.test(text) ? undefined : text.split(',').map(taintOf) };
}
