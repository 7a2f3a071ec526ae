import { sameValue } from '../../base/same-value.ts';
import { inNamespace } from '../../cluster/in-namespace.ts';
import type { View } from '../../cluster/view.ts';
import type { ObjectRef } from '../../model/object.ts';
import type { PodSpecFields } from '../../model/records.ts';
import type { Toleration } from '../../model/taint.ts';
import { addOrOverwrite, withDaemonTolerations, withDefaultTolerations } from './added-tolerations.ts';
import { addsExtendedResourceTolerations, extendedResourceTolerations } from './extended-resources.ts';
import { limitRefusal, withLimitDefaults } from './limit-ranger.ts';
import { rulesOf } from './namespace-rules.ts';
import type { PluginResult, Refusal } from './plugin.ts';
import { withPriority } from './priority.ts';
import { unspecifiedRefusal } from './resource-quota.ts';
import { withRuntimeClass } from './runtime-class.ts';

export interface AddedToleration {
  readonly toleration: Toleration;
  /** A plugin's name, or words for what else added it. `ExtendedResourceToleration` is inferred from pods. */
  readonly by: string;
}

interface ChainResult {
  readonly added: readonly AddedToleration[];
  readonly refusal: Refusal | undefined;
  readonly notChecked: readonly string[];
  /** The plugins that were left out, since nothing shows that they are on. */
  readonly unproven: readonly string[];
}

/** One pod on its way through the built-in plugins, in the API server's order. */
export class AdmissionChain {
  fields: PodSpecFields;
  readonly #view: View;
  readonly #namespace: string;
  readonly #added: AddedToleration[] = [];
  readonly #notChecked: string[] = [];
  readonly #unproven: string[] = [];
  #refusal: Refusal | undefined;

  /** Runs the plugins that change a pod. `assumeOn` includes those that may be off. */
  constructor(view: View, { kind, namespace }: ObjectRef, fields: PodSpecFields, assumeOn: boolean) {
    this.fields = fields;
    this.#view = view;
    this.#namespace = namespace;
    if (kind === 'DaemonSet')
      this.#tolerate('DaemonSet controller', (own) =>
        withDaemonTolerations(own, fields.hostNetwork ?? false),
      );
    this.step('LimitRanger', withLimitDefaults(inNamespace(view, 'LimitRange', namespace), this.fields));
    this.step('Priority', withPriority(view, this.fields));
    this.#tolerate('DefaultTolerationSeconds', withDefaultTolerations);
    const home = view.get('Namespace', namespace);
    for (const { plugin, apply, isShown } of rulesOf(home)) {
      if (home && (assumeOn || view.memo(isShown))) this.step(plugin, apply(home, this.fields));
      else this.#unproven.push(plugin);
    }
    const extended = extendedResourceTolerations(this.fields);
    if (extended.length > 0 && view.memo(addsExtendedResourceTolerations))
      this.#tolerate('ExtendedResourceToleration', (own) => addOrOverwrite(own, extended));
    this.step('RuntimeClass', withRuntimeClass(view, this.fields));
  }

  #tolerate(by: string, change: (tolerations: readonly Toleration[]) => readonly Toleration[]): void {
    this.step(by, { fields: { ...this.fields, tolerations: change(this.fields.tolerations ?? []) } });
  }

  step(by: string, { fields, refusal, notChecked }: PluginResult): void {
    for (const toleration of fields.tolerations === this.fields.tolerations ? [] : (fields.tolerations ?? []))
      if (!this.fields.tolerations?.some((own) => sameValue(own, toleration)))
        this.#added.push({ toleration, by });
    this.fields = fields;
    this.#refusal ??= refusal;
    if (notChecked) this.#notChecked.push(notChecked);
  }

  /** Runs the plugins that only validate. */
  finish(): ChainResult {
    const { fields } = this;
    return {
      added: this.#added.filter(({ toleration }) => fields.tolerations?.includes(toleration)),
      refusal:
        this.#refusal ??
        limitRefusal(inNamespace(this.#view, 'LimitRange', this.#namespace), fields) ??
        unspecifiedRefusal(inNamespace(this.#view, 'ResourceQuota', this.#namespace), fields),
      notChecked: this.#notChecked,
      unproven: this.#unproven,
    };
  }
}
