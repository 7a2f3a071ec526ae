import type { View } from '../../cluster/view.ts';
import type { PodSpecFields } from '../../model/records.ts';
import { mergeTolerations } from './added-tolerations.ts';
import { clashingKey } from './namespace-rules.ts';
import type { PluginResult } from './plugin.ts';

export function withRuntimeClass(view: View, fields: PodSpecFields): PluginResult {
  const name = fields.runtimeClassName;
  if (name === undefined) return { fields };
  const refused = (message: string): PluginResult => ({ fields, refusal: { by: 'RuntimeClass', message } });
  const runtimeClass = view.get('RuntimeClass', name);
  if (!runtimeClass) {
    if (view.isComplete('RuntimeClass')) return refused(`RuntimeClass "${name}" does not exist`);
    const notChecked = `RuntimeClass "${name}" was not read. It may add a node selector, tolerations and overhead.`;
    return { fields, notChecked };
  }
  const { nodeSelector = {}, tolerations = [] } = runtimeClass.scheduling ?? {};
  const clash = clashingKey(fields.nodeSelector, nodeSelector);
  if (clash) return refused(`its node selector and that of RuntimeClass "${name}" disagree on ${clash}`);
  return {
    fields: {
      ...fields,
      overhead: runtimeClass.overhead?.podFixed ?? fields.overhead,
      nodeSelector: { ...fields.nodeSelector, ...nodeSelector },
      tolerations: runtimeClass.scheduling
        ? mergeTolerations(fields.tolerations ?? [], tolerations)
        : fields.tolerations,
    },
  };
}
