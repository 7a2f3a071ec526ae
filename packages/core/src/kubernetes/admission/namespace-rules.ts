import { sameValue } from '../../base/same-value.ts';
import { listed } from '../../base/text/phrases.ts';
import type { View } from '../../cluster/view.ts';
import type { Plain, Pod, PodSpecFields } from '../../model/records.ts';
import type { Labels } from '../../model/selector.ts';
import { podSpec } from '../../model/shapes/pod.ts';
import type { Toleration } from '../../model/taint.ts';
import { formatToleration } from '../../model/taints/identity.ts';
import { covers, isAutomaticToleration, mergeTolerations } from './added-tolerations.ts';
import type { PluginResult } from './plugin.ts';
import { isBestEffort } from './pod-resources.ts';

type Namespace = Plain<'Namespace'>;

const DEFAULTS = 'scheduler.alpha.kubernetes.io/defaultTolerations';
const WHITELIST = 'scheduler.alpha.kubernetes.io/tolerationsWhitelist';
const OPENSHIFT_SELECTOR = 'openshift.io/node-selector';
const MEMORY_PRESSURE = {
  key: 'node.kubernetes.io/memory-pressure',
  operator: 'Exists',
  effect: 'NoSchedule',
};

/** An admission plugin that a namespace's annotations steer. It is off by default, and the API does not say if it is on. */
export interface NamespaceRule {
  readonly plugin: string;
  readonly annotations: readonly string[];
  readonly apply: (namespace: Namespace, fields: PodSpecFields) => PluginResult;
  /** Whether the cluster shows its effect. */
  readonly isShown: (view: View) => boolean;
}

export function clashingKey(own: Labels | undefined, added: Labels): string | undefined {
  return Object.keys(added).find((key) => (own?.[key] ?? added[key]) !== added[key]);
}

/** Undefined where the annotation is not a JSON list, which makes the plugin refuse every pod. */
function tolerationsIn({ annotations }: Namespace, key: string): readonly Toleration[] | undefined {
  try {
    const tolerations: unknown = JSON.parse(annotations[key] || '[]');
    return Array.isArray(tolerations) ? (podSpec.read({ tolerations })?.tolerations ?? []) : undefined;
  } catch {
    return undefined;
  }
}

/** One stored pod of each owner whose template was read, with that template. */
function* madePods(
  view: View,
): Iterable<{ pod: Pod; written: PodSpecFields; namespace: Namespace | undefined }> {
  for (const [key, [pod]] of view.podIndexes.byOwner.entries()) {
    const owner = view.controllers.get(key);
    const written = (owner?.former ?? owner)?.template.spec;
    if (pod?.uid && written) yield { pod, written, namespace: view.get('Namespace', pod.namespace) };
  }
}

function hasRefused(view: View, words: string): boolean {
  return [...view.controllers.values()].some((controller) =>
    (controller.former ?? controller).conditions.some(({ message }) => message?.includes(words)),
  );
}

function restrictTolerations(namespace: Namespace, written: PodSpecFields): PluginResult {
  const [defaults, allowed] = [tolerationsIn(namespace, DEFAULTS), tolerationsIn(namespace, WHITELIST)];
  const by = 'PodTolerationRestriction';
  if (!defaults || !allowed) {
    const message = `the annotation ${defaults ? WHITELIST : DEFAULTS} of namespace ${namespace.name} is not a JSON list`;
    return { fields: written, refusal: { by, message } };
  }
  const added = isBestEffort(written) ? defaults : [...defaults, MEMORY_PRESSURE];
  const fields = { ...written, tolerations: mergeTolerations(written.tolerations ?? [], added) };
  const outside = fields.tolerations.filter((each) => !allowed.some((wide) => covers(wide, each)));
  if (allowed.length === 0 || outside.length === 0) return { fields };
  const whose = outside.every(isAutomaticToleration) ? ', which Kubernetes adds to the pod itself' : '';
  const message = `the annotation ${WHITELIST} of namespace ${namespace.name} does not allow ${listed(outside.map(formatToleration), 6)}${whose}`;
  return { fields, refusal: { by, message } };
}

function showsTolerationRestriction(view: View): boolean {
  for (const { pod, written, namespace } of madePods(view)) {
    const defaults = (namespace && tolerationsIn(namespace, DEFAULTS)) ?? [];
    const signs = pod.owner?.kind === 'DaemonSet' ? defaults : [...defaults, MEMORY_PRESSURE];
    const isAdded = (sign: Toleration): boolean =>
      pod.spec.tolerations.some((each) => sameValue(each, sign)) &&
      !written.tolerations?.some((each) => covers(each, sign));
    if (signs.some(isAdded)) return true;
  }
  return hasRefused(view, 'conflict with its namespace whitelist');
}

function selectorRule(
  plugin: string,
  annotation: string,
  isBuiltIn?: (view: View) => boolean,
): NamespaceRule {
  const selectorOf = (namespace: Namespace | undefined): Labels => {
    const pairs = (namespace?.annotations[annotation] ?? '').split(',').map((pair) => pair.split('='));
    return Object.fromEntries(
      pairs.flatMap(([key = '', value]) => (value === undefined ? [] : [[key.trim(), value.trim()]])),
    );
  };
  return {
    plugin,
    annotations: [annotation],
    apply(namespace, fields) {
      const added = selectorOf(namespace);
      const clash = clashingKey(fields.nodeSelector, added);
      if (!clash) return { fields: { ...fields, nodeSelector: { ...fields.nodeSelector, ...added } } };
      const message = `its node selector and the annotation ${annotation} of namespace ${namespace.name} disagree on ${clash}`;
      return { fields, refusal: { by: 'PodNodeSelector', message } };
    },
    isShown(view) {
      for (const { pod, written, namespace } of madePods(view)) {
        const isAdded = ([key, value]: [string, string]): boolean =>
          pod.spec.fields.nodeSelector?.[key] === value && written.nodeSelector?.[key] === undefined;
        if (Object.entries(selectorOf(namespace)).some(isAdded)) return true;
      }
      return isBuiltIn?.(view) === true || hasRefused(view, 'node label selector conflicts with its');
    },
  };
}

function isOpenShift({ nodes }: View): boolean {
  return nodes.some(({ labels }) => 'node.openshift.io/os_id' in labels);
}

const RULES: readonly NamespaceRule[] = [
  selectorRule('PodNodeSelector', 'scheduler.alpha.kubernetes.io/node-selector'),
  selectorRule("OpenShift's project node selector", OPENSHIFT_SELECTOR, isOpenShift),
  {
    plugin: 'PodTolerationRestriction',
    annotations: [DEFAULTS, WHITELIST],
    apply: restrictTolerations,
    isShown: showsTolerationRestriction,
  },
];

/** The rules that this namespace asks for, in the API server's order. */
export function rulesOf(namespace: Namespace | undefined): NamespaceRule[] {
  return RULES.filter(({ annotations }) => annotations.some((key) => namespace?.annotations[key]));
}
